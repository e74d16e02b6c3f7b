! The arguments of MPI-3's calls that Fortran passes in a way of its own.
program mpi3
  use mpi
  implicit none
  integer :: rank, ranks, ring, copy, message, length, ierror, requests(2), status(MPI_STATUS_SIZE)
  integer, asynchronous :: total, sent(2), got(2)
  integer(kind=MPI_ADDRESS_KIND) :: places(2), high
  integer(kind=MPI_COUNT_KIND) :: elements
  character(len=MPI_MAX_LIBRARY_VERSION_STRING) :: version

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, ierror)
  call MPI_Cart_create(MPI_COMM_WORLD, 1, [ranks], [.true.], .false., ring, ierror)

  total = rank
  call MPI_Comm_idup(ring, copy, requests(1), ierror)
  call MPI_Iallreduce(MPI_IN_PLACE, total, 1, MPI_INTEGER, MPI_SUM, ring, requests(2), ierror)
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, ierror)
  call MPI_F_sync_reg(total)
  if (total /= ranks * (ranks - 1) / 2) error stop 'MPI_Iallreduce'

  sent = [-rank, rank]
  places = [0, 4]
  call MPI_Neighbor_alltoallw(sent, [1, 1], places, [MPI_INTEGER, MPI_INTEGER], &
                              got, [1, 1], places, [MPI_INTEGER, MPI_INTEGER], copy, ierror)
  if (any(got /= [modulo(rank - 1, ranks), -modulo(rank + 1, ranks)])) error stop 'neighbours'

  call MPI_Isend(sent, 2, MPI_INTEGER, rank, 7, copy, requests(1), ierror)
  call MPI_Mprobe(rank, 7, copy, message, MPI_STATUS_IGNORE, ierror)
  call MPI_Mrecv(got, 2, MPI_INTEGER, message, status, ierror)
  call MPI_Wait(requests(1), MPI_STATUS_IGNORE, ierror)
  call MPI_Get_elements_x(status, MPI_INTEGER, elements, ierror)
  if (elements /= 2 .or. message /= MPI_MESSAGE_NULL) error stop 'MPI_Mrecv'

  high = 2_MPI_ADDRESS_KIND**40
  if (MPI_Aint_add(high, places(2)) /= high + 4) error stop 'MPI_Aint_add'
  if (MPI_Aint_diff(places(2), high) /= 4 - high) error stop 'MPI_Aint_diff'
  call MPI_Get_library_version(version, length, ierror)
  if (version(1:6) /= 'mpisim' .or. len_trim(version) /= length) error stop 'the version'

  call MPI_Finalize(ierror)
  if (rank == 0) print '(a)', 'passed'
end program
