! The other half of mixed.c.
subroutine visit_fortran(keys, pointer, status) bind(c)
  implicit none
  include 'mpif.h'
  interface
    subroutine check_ignored(status, statuses) bind(c)
      integer :: status(*), statuses(*)
    end subroutine
  end interface
  integer :: keys(3), status(MPI_STATUS_SIZE), ierror, token
  integer(MPI_ADDRESS_KIND) :: pointer
  logical :: found

  call MPI_Comm_get_attr(MPI_COMM_WORLD, keys(1), pointer, found, ierror)
  call MPI_Attr_put(MPI_COMM_WORLD, keys(2), -7, ierror)
  call MPI_Comm_set_attr(MPI_COMM_WORLD, keys(3), 2_MPI_ADDRESS_KIND**40, ierror)
  call MPI_Barrier(MPI_COMM_WORLD, ierror)
  call PMPI_Barrier(MPI_COMM_WORLD, ierror)
  call MPI_Sendrecv(1, 1, MPI_INTEGER, 0, 9, token, 1, MPI_INTEGER, 0, 9, MPI_COMM_SELF, status, &
                    ierror)
  call check_ignored(MPI_STATUS_IGNORE, MPI_STATUSES_IGNORE)
end subroutine
