! Array sections with gaps as buffers, on 3 ranks. Each result is compared with the whole array
! that Fortran's own assignment gives.
program f08_sections
  use mpi_f08
  implicit none
  type(MPI_Comm), parameter :: world = MPI_COMM_WORLD
  integer, parameter :: n = 6
  integer, asynchronous :: own(n, n, n), got(n, n, n)
  integer :: theirs(n, n, n), expected(n, n, n), rank, next, previous
  type(MPI_Request) :: requests(2)

  call MPI_Init()
  call MPI_Comm_rank(world, rank)
  next = mod(rank + 1, 3)
  previous = mod(rank + 2, 3)
  own = numbers_of(rank)
  theirs = numbers_of(previous)
  got = 0
  expected = 0
  call expect(MPI_SUBARRAYS_SUPPORTED, 'the constant')
  call messages()
  call collectives()
  call windows()
  call mistakes()
#ifndef MPICH_MODULE
  call components()
#endif
  call MPI_Finalize()
  if (rank == 0) print '(a)', 'passed'

contains

  function numbers_of(owner)
    integer :: owner, numbers_of(n, n, n), i
    numbers_of = reshape([(1000 * owner + i, i=1, n**3)], [n, n, n])
  end function

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds .and. all(got == expected)) then
      got = 0
      expected = 0
    else
      print *, 'failed: ', what
      call MPI_Abort(world, 1)
    end if
  end subroutine

  subroutine messages()
    type(MPI_Datatype) :: every_other
    type(MPI_Status) :: statuses(2)
    integer :: count, round
    call MPI_Irecv(got(2, :, :), n * n, MPI_INTEGER, previous, 0, world, requests(1))
    call MPI_Isend(own(:, n:1:-1, 3), n * n, MPI_INTEGER, next, 0, world, requests(2))
    call MPI_Waitall(2, requests, statuses)
    call MPI_Get_count(statuses(1), MPI_INTEGER, count)
    expected(2, :, :) = theirs(:, n:1:-1, 3)
    call expect(count == n * n, 'whole sections')

    call MPI_Type_vector(2, 1, 2, MPI_INTEGER, every_other)
    call MPI_Type_commit(every_other)
    call MPI_Recv_init(got(1:3, 2:4, 1), 4, MPI_INTEGER, previous, 0, world, requests(1))
    call MPI_Send_init(own(1, :, 2), 2, every_other, next, 0, world, requests(2))
    call MPI_Type_free(every_other)
    do round = 1, 2
      call MPI_Startall(2, requests)
      call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
      expected(1:3, 2, 1) = theirs(1, [1, 3, 4], 2)
      expected(1, 3, 1) = theirs(1, 6, 2)
      call expect(.true., 'a datatype, and part of a section')
    end do
    call MPI_Request_free(requests(1))
    call MPI_Request_free(requests(2))
  end subroutine

  subroutine collectives()
    integer :: first(n, n, n)
    first = numbers_of(0)
    call MPI_Allreduce(own(1, :, 1), got(:, 2, 2), n, MPI_INTEGER, MPI_MIN, world)
    expected(:, 2, 2) = first(1, :, 1)
    call expect(.true., 'a reduction')

    call MPI_Iallreduce(own(1, :, 1), got(2, 2, :), n, MPI_INTEGER, MPI_SUM, world, requests(1))
    call MPI_Iallgatherv(own(1, 1:2, 1), 2, MPI_INTEGER, got(3, :, 1:2), [2, 2, 2], [8, 4, 0], &
                         MPI_INTEGER, world, requests(2))
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
    expected(2, 2, :) = 3 * first(1, :, 1) + 3000
    expected(3, 3:4, 2) = first(1, 1:2, 1)
    expected(3, 5:6, 1) = first(1, 1:2, 1) + 1000
    expected(3, 1:2, 1) = first(1, 1:2, 1) + 2000
    call expect(all(requests == MPI_REQUEST_NULL), 'non-blocking collectives')

    call MPI_Iscan(own(1, :, 1), got(1, 1, :), n, MPI_INTEGER, MPI_SUM, MPI_COMM_SELF, requests(1))
    call MPI_Wait(requests(1), MPI_STATUS_IGNORE)
    expected(1, 1, :) = own(1, :, 1)
    call expect(.true., 'a collective that is over at once')
  end subroutine

  subroutine windows()
    integer, asynchronous :: exposed(n)
    type(MPI_Win) :: window
    exposed = rank
    call MPI_Win_create(exposed, 4_MPI_ADDRESS_KIND * n, 4, MPI_INFO_NULL, world, window)
    call MPI_Win_fence(0, window)
    call MPI_Get_accumulate(own(2, 2, :), n, MPI_INTEGER, got(4, :, 4), n, MPI_INTEGER, next, &
                            0_MPI_ADDRESS_KIND, n, MPI_INTEGER, MPI_SUM, window)
    call MPI_Win_fence(0, window)
    expected(4, :, 4) = next
    call expect(all(exposed == rank + theirs(2, 2, :)), 'a window')
    call MPI_Win_free(window)
  end subroutine

  subroutine mistakes()
    integer :: codes(3), classes(3), each
    call MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN)
    call MPI_Recv(got(1, :, 1), n + 1, MPI_INTEGER, next, 0, world, MPI_STATUS_IGNORE, codes(1))
    call MPI_Send(own(1, :, 1), 1, MPI_DOUBLE_PRECISION, next, 0, world, codes(2))
    call MPI_Buffer_attach(got(1, :, :), 100, codes(3))
    do each = 1, 3
      call MPI_Error_class(codes(each), classes(each))
    end do
    call expect(all(classes == [MPI_ERR_COUNT, MPI_ERR_TYPE, MPI_ERR_BUFFER]), 'mistakes')
  end subroutine

#ifndef MPICH_MODULE
  subroutine components()
    type particle
      real(8) :: mass
      integer :: number
    end type
    type(particle), asynchronous :: particles(n)
    particles = particle(1.5, 0)
    call MPI_Irecv(particles%number, n, MPI_INTEGER, previous, 0, world, requests(1))
    call MPI_Send(own(1, 1, [6, 5, 4, 3, 2, 1]), n, MPI_INTEGER, next, 0, world)
    call MPI_Wait(requests(1), MPI_STATUS_IGNORE)
    call expect(all(particles%number == theirs(1, 1, n:1:-1)) .and. all(particles%mass > 1), &
                'components')
  end subroutine
#endif
end program
