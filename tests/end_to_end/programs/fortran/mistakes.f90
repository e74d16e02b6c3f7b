! Makes the mistake that its first argument names.
module exchanges
  use mpi
  implicit none
contains
  subroutine receive_from(peer)
    integer, intent(in) :: peer
    integer :: value, error
    call MPI_Recv(value, 1, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error) ! receive
    print *, value
  end subroutine
end module

program mistakes
  use exchanges
  implicit none
  integer :: rank, error, numbers(3)
  integer, pointer, volatile :: nowhere => null()
  character(20) :: mode

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call get_command_argument(1, mode)
  if (mode == 'receive') call receive_from(1 - rank)
  if (mode == 'local' .and. rank == 1) call MPI_Comm_size(MPI_COMM_NULL, rank, error) ! local
  if (mode == 'bounds') numbers(rank + 3) = 1 ! bounds
  if (mode == 'crash' .and. rank == 1) nowhere = 1 ! crash
  if (mode == 'argument') call MPI_Barrier(nowhere, error) ! argument
  call MPI_Finalize(error)
end program
