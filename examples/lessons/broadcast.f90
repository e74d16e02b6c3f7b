! Three ways to give every rank what rank 0 holds. The argument is the number of integers.
program broadcast
  use mpi
  implicit none
  integer :: rank, ranks, count, error
  integer, allocatable :: numbers(:)
  character(20) :: argument
  double precision :: start

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  call get_command_argument(1, argument)
  read (argument, *) count
  allocate (numbers(count))

  call begin()
  call one_by_one()
  call finish('one by one')

  call begin()
  call binomial_tree()
  call finish('binomial tree')

  call begin()
  call MPI_Bcast(numbers, count, MPI_INTEGER, 0, MPI_COMM_WORLD, error)
  call finish('MPI_Bcast')

  call MPI_Finalize(error)

contains

  subroutine one_by_one()
    integer :: other
    if (rank == 0) then
      do other = 1, ranks - 1
        call send_to(other)
      end do
    else
      call receive_from(0)
    end if
  end subroutine

  ! In each round, all who have the numbers pass them on, so that twice as many have them.
  subroutine binomial_tree()
    integer :: holders
    holders = 1
    do while (holders < ranks)
      if (rank < holders) then
        if (rank + holders < ranks) call send_to(rank + holders)
      else if (rank < 2 * holders) then
        call receive_from(rank - holders)
      end if
      holders = 2 * holders
    end do
  end subroutine

  subroutine send_to(other)
    integer, intent(in) :: other
    call MPI_Send(numbers, count, MPI_INTEGER, other, 0, MPI_COMM_WORLD, error)
  end subroutine

  subroutine receive_from(other)
    integer, intent(in) :: other
    call MPI_Recv(numbers, count, MPI_INTEGER, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
  end subroutine

  subroutine begin()
    numbers = merge(42, 0, rank == 0)
    call MPI_Barrier(MPI_COMM_WORLD, error)
    start = MPI_Wtime()
  end subroutine

  ! A broadcast lasts from rank 0's start until the last rank has the numbers. Comparing two
  ! ranks' clocks is right only where they agree, as they do in a simulation.
  subroutine finish(name)
    character(*), intent(in) :: name
    double precision :: now, latest
    now = MPI_Wtime()
    if (any(numbers /= 42)) call MPI_Abort(MPI_COMM_WORLD, 1, error)
    call MPI_Barrier(MPI_COMM_WORLD, error)
    call MPI_Reduce(now, latest, 1, MPI_DOUBLE_PRECISION, MPI_MAX, 0, MPI_COMM_WORLD, error)
    if (rank == 0) print '(a, t14, f10.1, a)', name, (latest - start) * 1d6, ' us'
  end subroutine
end program
