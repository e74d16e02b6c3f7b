! What the programs in free form share.
module checks
  use mpi
  implicit none
  integer, parameter :: aint = MPI_ADDRESS_KIND, world = MPI_COMM_WORLD
  integer :: rank, ranks, ierror

contains

  subroutine begin()
    call MPI_Init(ierror)
    call MPI_Comm_rank(world, rank, ierror)
    call MPI_Comm_size(world, ranks, ierror)
  end subroutine

  subroutine finish()
    call MPI_Finalize(ierror)
    if (rank == 0) print '(a)', 'passed'
  end subroutine

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    print *, 'failed: ', what
    call MPI_Abort(world, 1, ierror)
  end subroutine
end module
