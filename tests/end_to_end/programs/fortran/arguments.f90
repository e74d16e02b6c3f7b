! Each kind of argument that differs between Fortran and C, through the module mpi.
include 'checks.f90'

module callbacks
  use checks
  implicit none
  integer(aint) :: deleted = 0
  integer :: handled(2) = 0

contains

  subroutine larger_magnitude(in, inout, length, datatype)
    integer :: length, datatype, in(length), inout(length)
    call expect(datatype == MPI_INTEGER, 'the datatype of an operation')
    where (abs(in) > abs(inout)) inout = in
  end subroutine

  subroutine add_extra(object, key, extra, old, new, is_copied, code)
    integer :: object, key, code
    integer(aint) :: extra, old, new
    logical :: is_copied
    new = old + extra
    is_copied = .true.
    code = MPI_SUCCESS
  end subroutine

  subroutine note_deletion(object, key, value, extra, code)
    integer :: object, key, code
    integer(aint) :: value, extra
    deleted = value
    code = MPI_SUCCESS
  end subroutine

  subroutine note_error(object, code)
    integer :: object, code
    handled = [object, code]
  end subroutine

  subroutine query(extra, status, code)
    integer(aint) :: extra
    integer :: status(MPI_STATUS_SIZE), code
    status(MPI_TAG) = int(extra)
    call MPI_Status_set_elements(status, MPI_REAL, 3, code)
  end subroutine

  subroutine release(extra, code)
    integer(aint) :: extra
    integer :: code
    deleted = extra
    code = MPI_SUCCESS
  end subroutine

  subroutine cancel(extra, is_complete, code)
    integer(aint) :: extra
    logical :: is_complete
    integer :: code
    deleted = merge(-1, -2, is_complete)
    code = MPI_SUCCESS
  end subroutine
end module

program arguments
  use callbacks
  implicit none
  call begin()
  call statuses_and_indices()
  call reductions()
  call strings()
  call topologies()
  call attributes()
  call errors()
  call generalized_request()
  call sizes_and_memory()
  call finish()

contains

  subroutine statuses_and_indices()
    integer :: requests(3), indices(3), status(MPI_STATUS_SIZE), statuses(MPI_STATUS_SIZE, 3)
    integer :: which, count, previous
    character(5), volatile :: word
    previous = modulo(rank - 1, ranks)
    requests = MPI_REQUEST_NULL
    call MPI_Irecv(word, 5, MPI_CHARACTER, previous, 4, world, requests(3), ierror)
    call MPI_Send('hello', 5, MPI_CHARACTER, modulo(rank + 1, ranks), 4, world, ierror)
    call MPI_Waitany(3, requests, which, status, ierror)
    call MPI_Get_count(status, MPI_CHARACTER, count, ierror)
    call expect(which == 3 .and. word == 'hello' .and. count == 5, 'MPI_Waitany')
    call expect(status(MPI_SOURCE) == previous .and. status(MPI_TAG) == 4, 'a status')
    call MPI_Waitany(3, requests, which, MPI_STATUS_IGNORE, ierror)
    call expect(which == MPI_UNDEFINED, 'no index')

    call MPI_Irecv(word, 5, MPI_CHARACTER, 0, 6, MPI_COMM_SELF, requests(2), ierror)
    call MPI_Send('again', 5, MPI_CHARACTER, 0, 6, MPI_COMM_SELF, ierror)
    call MPI_Waitsome(3, requests, count, indices, statuses, ierror)
    call expect(count == 1 .and. indices(1) == 2 .and. statuses(MPI_TAG, 1) == 6, 'MPI_Waitsome')
    call MPI_Waitall(3, requests, MPI_STATUSES_IGNORE, ierror)
    call expect(all(MPI_STATUS_IGNORE == 0) .and. all(MPI_STATUSES_IGNORE == 0), 'ignoring')
  end subroutine

  subroutine reductions()
    integer :: values(2), op
    logical :: any_is_last, commutes
    call MPI_Op_create(larger_magnitude, .true., op, ierror)
    call MPI_Op_commutative(op, commutes, ierror)
    values = [-rank, 1]
    call MPI_Allreduce(MPI_IN_PLACE, values, 2, MPI_INTEGER, op, world, ierror)
    call expect(all(values == [1 - ranks, 1]) .and. commutes, 'an operation, in place')
    call MPI_Allreduce(rank == ranks - 1, any_is_last, 1, MPI_LOGICAL, MPI_LOR, world, ierror)
    call expect(any_is_last, 'logical data')
  end subroutine

  subroutine strings()
    character(MPI_MAX_OBJECT_NAME) :: name
    character(8) :: value
    character(3) :: short(2)
    integer :: length, info
    logical :: found
    name = repeat('x', len(name))
    call MPI_Comm_set_name(world, ' my world   ', ierror)
    call MPI_Comm_get_name(world, name, length, ierror)
    call expect(name == ' my world' .and. length == 9, 'a name')

    call MPI_Info_create(info, ierror)
    call MPI_Info_set(info, '  key ', '  a value  ', ierror)
    value = 'as it is'
    call MPI_Info_get(info, 'other', len(value), value, found, ierror)
    call expect(.not. found .and. value == 'as it is', 'a missing hint')
    call MPI_Info_get(info, 'key', len(value), value, found, ierror)
    call expect(found .and. value == 'a value', 'a hint')
    short = 'end'
    call MPI_Info_get(info, 'key', 7, short(1), found, ierror)
    call expect(all(short == ['a v', 'end']), 'a short variable')
    call MPI_Info_get_nthkey(info, 0, value, ierror)
    call expect(value == 'key', 'a key')
  end subroutine

  subroutine topologies()
    integer :: grid, graph, dims(2), coords(2), in, out, group, odd, count
    logical :: periods(2), is_weighted
    call MPI_Cart_create(world, 2, [ranks, 1], [.false., .true.], .false., grid, ierror)
    call MPI_Cart_get(grid, 2, dims, periods, coords, ierror)
    call expect(periods(2) .and. .not. periods(1) .and. coords(1) == rank, 'a grid')
    call MPI_Dist_graph_create_adjacent(world, 1, [rank], MPI_UNWEIGHTED, 1, [rank], &
                                        MPI_UNWEIGHTED, MPI_INFO_NULL, .false., graph, ierror)
    call MPI_Dist_graph_neighbors_count(graph, in, out, is_weighted, ierror)
    call expect(in == 1 .and. .not. is_weighted, 'MPI_UNWEIGHTED')
    call MPI_Comm_group(world, group, ierror)
    call MPI_Group_range_incl(group, 1, reshape([1, ranks - 1, 2], [3, 1]), odd, ierror)
    call MPI_Group_size(odd, count, ierror)
    call expect(count == ranks / 2, 'ranges')
  end subroutine

  subroutine attributes()
    integer(aint), parameter :: large = 2_aint**40
    integer(aint) :: value
    integer :: key, copy
    logical :: found
    call MPI_Comm_create_keyval(add_extra, note_deletion, key, large, ierror)
    call MPI_Comm_set_attr(world, key, large + 1, ierror)
    call MPI_Comm_dup(world, copy, ierror)
    call MPI_Comm_free(copy, ierror)
    call expect(deleted == 2 * large + 1, 'the callbacks of an attribute')
    call MPI_Comm_get_attr(world, MPI_UNIVERSE_SIZE, value, found, ierror)
    call expect(found .and. value >= ranks .and. value < 2**30, 'a predefined attribute')

    call MPI_Type_create_keyval(MPI_TYPE_DUP_FN, MPI_TYPE_NULL_DELETE_FN, key, 0_aint, ierror)
    call MPI_Type_set_attr(MPI_REAL, key, -large, ierror)
    call MPI_Type_dup(MPI_REAL, copy, ierror)
    call MPI_Type_get_attr(copy, key, value, found, ierror)
    call expect(found .and. value == -large, 'MPI_TYPE_DUP_FN')

    call MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, key, 0_aint, ierror)
    call MPI_Comm_set_attr(world, key, large, ierror)
    call MPI_Comm_dup(world, copy, ierror)
    call MPI_Comm_get_attr(copy, key, value, found, ierror)
    call expect(.not. found, 'MPI_COMM_NULL_COPY_FN')
  end subroutine

  subroutine errors()
    character(MPI_MAX_ERROR_STRING) :: text
    integer :: handler, code, class, length
    call MPI_Comm_create_errhandler(note_error, handler, ierror)
    call MPI_Comm_set_errhandler(MPI_COMM_SELF, handler, ierror)
    call MPI_Send(rank, 1, MPI_INTEGER, 5, 0, MPI_COMM_SELF, code)
    call MPI_Error_class(code, class, ierror)
    call expect(class == MPI_ERR_RANK .and. all(handled == [MPI_COMM_SELF, code]), 'a handler')
    call MPI_Error_string(code, text, length, ierror)
    call expect(index(text, 'dest is 5') > 0 .and. length == len_trim(text), 'an error string')
  end subroutine

  subroutine generalized_request()
    integer(aint) :: extra = 17
    integer :: request, status(MPI_STATUS_SIZE), count
    call MPI_Grequest_start(query, release, cancel, extra, request, ierror)
    call MPI_Cancel(request, ierror)
    call expect(deleted == -2, 'cancelling')
    call MPI_Grequest_complete(request, ierror)
    call MPI_Wait(request, status, ierror)
    call MPI_Get_count(status, MPI_REAL, count, ierror)
    call expect(status(MPI_TAG) == 17 .and. count == 3 .and. deleted == 17, 'querying, freeing')
  end subroutine

  subroutine sizes_and_memory()
    integer :: sizes(3), space(100), size
    integer(2) :: small
    real(8) :: vector(3)
    integer(aint) :: address
    call MPI_Sizeof(small, sizes(1), ierror)
    call MPI_Sizeof(vector, sizes(2), ierror)
    call MPI_Sizeof((1.0, 2.0), sizes(3), ierror)
    call expect(all(sizes == [2, 8, 8]), 'MPI_Sizeof')
    call MPI_Buffer_attach(space, 400, ierror)
    space = 3
    call MPI_Buffer_detach(space, size, ierror)
    call expect(size == 400 .and. all(space == 3), 'MPI_Buffer_detach')
    address = 0
    call MPI_Alloc_mem(64_aint, MPI_INFO_NULL, address, ierror)
    call expect(address /= 0, 'MPI_Alloc_mem')
  end subroutine
end program
