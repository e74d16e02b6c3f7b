! Heat along a rod, with coarrays: puts, gets, atomics, a critical section, events and collectives.
program rod
  use, intrinsic :: iso_fortran_env
  implicit none
  integer, parameter :: cells = 60, steps = 40
  real(real64), allocatable :: heat(:)[:]
  real(real64) :: total, hottest
  integer(atomic_int_kind) :: arrivals[*], seen
  integer :: squares[*]
  type(event_type) :: finished[*]
  integer :: me, images, own, step, cell

  me = this_image()
  images = num_images()
  own = cells / images
  allocate (heat(0:own + 1)[*])
  heat = 0
  heat(1:own) = [(modulo(7 * (cell + own * (me - 1)), 11), cell = 1, own)]
  squares = 0
  call atomic_define(arrivals, 0)

  do step = 1, steps
    sync all
    if (me < images) then
      heat(0)[me + 1] = heat(own)
      heat(own + 1) = heat(1)[me + 1]
    end if
    sync all
    heat(1:own) = (heat(0:own - 1) + 2 * heat(1:own) + heat(2:own + 1)) / 4
  end do

  total = sum(heat(1:own))
  hottest = maxval(heat(1:own))
  call co_sum(total)
  call co_max(hottest)
  call atomic_add(arrivals[1], me)
  critical
    squares[1] = squares[1] + me**2
  end critical
  event post (finished[1])
  if (me == 1) event wait (finished, until_count=images)
  sync all

  if (me == 1) then
    call atomic_ref(seen, arrivals)
    print '(a, 2f18.12)', 'heat', total, hottest
    print '(a, 2i6)', 'counters', seen, squares
  end if
end program
