! Each kind of argument that the module mpi_f08 has, on 3 ranks.
module f08_callbacks
  use, intrinsic :: iso_c_binding
  use mpi_f08
  implicit none
  integer, parameter :: aint = MPI_ADDRESS_KIND
  integer :: rank, ranks, handled_class = MPI_SUCCESS

contains

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    print *, 'failed: ', what
    call MPI_Abort(MPI_COMM_WORLD, 1)
  end subroutine

  subroutine add_one_more(invec, inoutvec, len, datatype)
    type(c_ptr), value :: invec, inoutvec
    integer :: len
    type(MPI_Datatype) :: datatype
    integer, pointer :: terms(:), sums(:)
    call c_f_pointer(invec, terms, [len])
    call c_f_pointer(inoutvec, sums, [len])
    if (datatype == MPI_INTEGER) sums = sums + terms + 1
  end subroutine

  subroutine copy_with_state(oldcomm, keyval, extra_state, original, copy, flag, ierror)
    type(MPI_Comm) :: oldcomm
    integer :: keyval, ierror
    integer(aint) :: extra_state, original, copy
    logical :: flag
    copy = original + extra_state
    flag = oldcomm == MPI_COMM_WORLD .and. keyval /= MPI_KEYVAL_INVALID
    ierror = MPI_SUCCESS
  end subroutine

  subroutine note_error(comm, code)
    type(MPI_Comm) :: comm
    integer :: code
    if (comm /= MPI_COMM_NULL) call MPI_Error_class(code, handled_class)
  end subroutine
end module

program f08_calls
  use f08_callbacks
  implicit none
  type(MPI_Comm), parameter :: world = MPI_COMM_WORLD
  integer :: next, previous

  call MPI_Init()
  call MPI_Comm_rank(world, rank)
  call PMPI_Comm_size(world, ranks)
  next = mod(rank + 1, ranks)
  previous = mod(rank + ranks - 1, ranks)
  call handles()
  call messages()
  call callbacks()
  call pointers()
  call strings_and_files()
  call graphs()
  call MPI_Finalize()
  if (rank == 0) print '(a)', 'passed'

contains

  subroutine handles()
    type(MPI_Comm) :: comms(2)
    class(*), allocatable :: anything
    integer :: bytes, ierror
    complex(8) :: values(2, 2)
    ierror = -1
    call MPI_Comm_dup(comm=world, newcomm=comms(1), ierror=ierror)
    comms(2) = world
    call expect(ierror == MPI_SUCCESS .and. all((comms == world) .eqv. [.false., .true.]), '==')
    allocate (anything, source=world)
    call expect(storage_size(anything) == 32, 'a polymorphic handle')
    call MPI_Comm_free(comms(1))
    call expect(.not. comms(1) /= MPI_COMM_NULL, '/=')
    call MPI_Sizeof(values, bytes)
    call expect(bytes == 16, 'sizeof')
    call expect(MPI_Wtime() >= 0 .and. MPI_Aint_diff(7_aint, 2_aint) == 5, 'functions')
  end subroutine

  subroutine messages()
    integer, asynchronous :: got
    integer :: index, count, total, older(MPI_STATUS_SIZE)
    character(5) :: word
    type(MPI_Request) :: requests(2)
    type(MPI_Status) :: status
    type(MPI_Datatype) :: absolute
    integer(aint) :: address
    requests(1) = MPI_REQUEST_NULL
    call MPI_Irecv(got, 1, MPI_INTEGER, MPI_ANY_SOURCE, MPI_ANY_TAG, world, requests(2))
    call MPI_Send(10 * rank, 1, MPI_INTEGER, next, 7, world)
    call MPI_Waitany(2, requests, index, status)
    call MPI_Get_count(status, MPI_INTEGER, count)
    call expect(index == 2 .and. count == 1 .and. got == 10 * previous, 'a message')
    call expect(status%MPI_SOURCE == previous .and. status%MPI_TAG == 7, 'a status')
    call MPI_Status_f082f(status, older)
    call expect(older(MPI_TAG) == 7, 'a converted status')

    call MPI_Sendrecv('hello', 5, MPI_CHARACTER, next, 9, word, 5, MPI_CHARACTER, previous, 9, &
                      world, MPI_STATUS_IGNORE)
    call expect(word == 'hello' .and. MPI_STATUS_IGNORE%MPI_TAG /= 9, 'an ignored status')
    total = rank
    call MPI_Allreduce(MPI_IN_PLACE, total, 1, MPI_INTEGER, MPI_SUM, world)
    call expect(total == 3, 'in place')

    got = rank + 5
    call MPI_Get_address(got, address)
    call MPI_Type_create_struct(1, [1], [address], [MPI_INTEGER], absolute)
    call MPI_Type_commit(absolute)
    call MPI_Ibcast(MPI_BOTTOM, 1, absolute, 0, world, requests(1))
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
    call MPI_F_sync_reg(got)
    call MPI_Type_free(absolute)
    call expect(got == 5, 'the bottom')
  end subroutine

  subroutine callbacks()
    type(MPI_Op) :: op
    type(MPI_Comm) :: copy
    type(MPI_Errhandler) :: handler
    integer :: total, keys(2), ierror
    integer(aint) :: value
    logical :: is_set
    call MPI_Op_create(add_one_more, .true., op)
    call MPI_Allreduce(rank, total, 1, MPI_INTEGER, op, world)
    call MPI_Op_free(op)
    call expect(total == 3 + 2, 'an operation')

    call MPI_Comm_create_keyval(copy_with_state, MPI_COMM_NULL_DELETE_FN, keys(1), 100_aint)
    call MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, keys(2), 0_aint)
    call MPI_Comm_set_attr(world, keys(1), 1_aint)
    call MPI_Comm_set_attr(world, keys(2), 2_aint)
    call MPI_Comm_dup(world, copy)
    call MPI_Comm_get_attr(copy, keys(1), value, is_set)
    call expect(is_set .and. value == 101, 'a copy function')
    call MPI_Comm_get_attr(copy, keys(2), value, is_set)
    call expect(is_set .and. value == 2, 'a predefined copy function')
    call MPI_Comm_get_attr(world, MPI_TAG_UB, value, is_set)
    call expect(is_set .and. value >= 32767, 'a predefined attribute')

    call MPI_Comm_create_errhandler(note_error, handler)
    call MPI_Comm_set_errhandler(copy, handler)
    call MPI_Send(total, 1, MPI_INTEGER, ranks, 0, copy)
    call MPI_Send(total, 1, MPI_INTEGER, ranks, 0, copy, ierror)
    call expect(handled_class == MPI_ERR_RANK .and. ierror /= MPI_SUCCESS, 'an error handler')
    call MPI_Errhandler_free(handler)
    call MPI_Comm_free(copy)
  end subroutine

  subroutine pointers()
    type(c_ptr) :: address, detached
    integer, pointer, asynchronous :: memory(:)
    integer, asynchronous :: former
    integer :: bytes
    integer(aint) :: flavor
    logical :: is_set
    type(MPI_Win) :: window
    call MPI_Alloc_mem(400_aint, MPI_INFO_NULL, address)
    call c_f_pointer(address, memory, [100])
    call MPI_Buffer_attach(memory, 400)
    call MPI_Buffer_detach(detached, bytes)
    call expect(c_associated(detached, address) .and. bytes == 400, 'a detached buffer')
    call MPI_Free_mem(memory)

    call MPI_Win_allocate(4_aint, 4, MPI_INFO_NULL, world, address, window)
    call MPI_Win_get_attr(window, MPI_WIN_CREATE_FLAVOR, flavor, is_set)
    call c_f_pointer(address, memory, [1])
    memory = 100 + rank
    call MPI_Win_fence(0, window)
    call MPI_Fetch_and_op(rank, former, MPI_INTEGER, next, 0_aint, MPI_REPLACE, window)
    call MPI_Win_fence(0, window)
    call expect(former == 100 + next .and. memory(1) == previous, 'a window')
    call expect(is_set .and. flavor == MPI_WIN_FLAVOR_ALLOCATE, 'a flavor')
    call MPI_Win_free(window)
  end subroutine

  subroutine strings_and_files()
    character(MPI_MAX_OBJECT_NAME) :: name
    character(4) :: packed
    integer :: length, numbers(3)
    integer(aint) :: position
    type(MPI_File) :: file
    call MPI_Comm_get_name(world, name, length)
    call expect(name == 'MPI_COMM_WORLD' .and. length == 14, 'a name')
    position = 0
    call MPI_Pack_external('external32', 65, 1, MPI_INTEGER, packed, 4_aint, position)
    call expect(packed(4:4) == 'A' .and. position == 4, 'a string beside buffers')

    call MPI_File_open(world, 'numbers', MPI_MODE_CREATE + MPI_MODE_RDWR, MPI_INFO_NULL, file)
    call MPI_File_write_ordered(file, rank, 1, MPI_INTEGER, MPI_STATUS_IGNORE)
    call MPI_File_sync(file)
    call MPI_Barrier(world)
    call MPI_File_read_at(file, 0_MPI_OFFSET_KIND, numbers, 3, MPI_INTEGER, MPI_STATUS_IGNORE)
    call MPI_File_close(file)
    call expect(all(numbers == [0, 1, 2]) .and. file == MPI_FILE_NULL, 'a file')
  end subroutine

  subroutine graphs()
    type(MPI_Comm) :: ring
    integer :: sources, destinations
    logical :: is_weighted
    call MPI_Dist_graph_create_adjacent(world, 1, [previous], MPI_UNWEIGHTED, 1, [next], &
                                        MPI_UNWEIGHTED, MPI_INFO_NULL, .false., ring)
    call MPI_Dist_graph_neighbors_count(ring, sources, destinations, is_weighted)
    call expect(sources == 1 .and. .not. is_weighted, 'no weights')
    call MPI_Comm_free(ring)
  end subroutine
end program
