! Makes the mistake that its first argument names, through mpi_f08, on 2 ranks.
program f08_mistakes
  use mpi_f08
  implicit none
  integer :: rank, row
  integer, asynchronous :: grid(4, 10), sums(4, 10)
  type(MPI_Request) :: request, requests(2)
  character(20) :: mode

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call get_command_argument(1, mode)
  grid = 1
  if (mode == 'root') call MPI_Bcast(row, 1, MPI_INTEGER, rank, MPI_COMM_WORLD) ! root
  if (mode == 'wait') then
    call MPI_Irecv(grid(1, :), 10, MPI_INTEGER, 1 - rank, 0, MPI_COMM_WORLD, request) ! wait
    call MPI_Wait(request, MPI_STATUS_IGNORE)
  else if (mode == 'changed') then
    call MPI_Isend(grid(1, :), 10, MPI_INTEGER, rank, 0, MPI_COMM_WORLD, request) ! changed
    grid = 2
    call MPI_Recv(sums, 10, MPI_INTEGER, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
    call MPI_Wait(request, MPI_STATUS_IGNORE)
  else if (mode == 'none') then
    ! A collective works on copies of sections with gaps, and their memory is soon used again.
    do row = 1, 3
      call MPI_Iallreduce(grid(row, :), sums(row, :), 10, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, &
                          requests(1))
      call MPI_Ibcast(grid(4, :), 10, MPI_INTEGER, 0, MPI_COMM_WORLD, requests(2))
      call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
      call MPI_Allreduce(grid(row, :), sums(4, :), 10, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD)
    end do
  end if
  call MPI_Finalize()
end program
