! What windows, files and spawning ask of the binding. The program spawns itself.
include 'checks.f90'

module callbacks
  use checks
  implicit none
  integer :: handled(2) = 0

contains

  subroutine note_error(object, code)
    integer :: object, code
    handled = [object, code]
  end subroutine

  subroutine add_extra(user, datatype, count, file, position, extra, code)
    integer :: user(*), datatype, count, file(count), code
    integer(MPI_OFFSET_KIND) :: position
    integer(aint) :: extra
    file = user(position + 1:position + count) + int(extra)
    code = MPI_SUCCESS
  end subroutine

  subroutine file_extent(datatype, extent, extra, code)
    integer :: datatype, code
    integer(aint) :: extent, extra
    extent = 4
    code = MPI_SUCCESS
  end subroutine
end module

program windows_files_spawn
  use callbacks
  implicit none
  integer :: parent
  call begin()
  call MPI_Comm_get_parent(parent, ierror)
  if (parent /= MPI_COMM_NULL) then
    call report_arguments()
    call MPI_Finalize(ierror)
  else
    call windows()
    call files()
    call spawning()
    call finish()
  end if

contains

  subroutine windows()
    integer, volatile :: cells(2)
    integer :: win
    integer(aint) :: base, size, unit, address
    logical :: found
    cells = -1
    call MPI_Win_create(cells, 8_aint, 4, MPI_INFO_NULL, world, win, ierror)
    call MPI_Win_get_attr(win, MPI_WIN_BASE, base, found, ierror)
    call MPI_Win_get_attr(win, MPI_WIN_SIZE, size, found, ierror)
    call MPI_Win_get_attr(win, MPI_WIN_DISP_UNIT, unit, found, ierror)
    call MPI_Get_address(cells, address, ierror)
    call expect(base == address .and. size == 8 .and. unit == 4, 'the attributes of a window')
    call MPI_Win_fence(0, win, ierror)
    call MPI_Put(rank, 1, MPI_INTEGER, modulo(rank + 1, ranks), 1_aint, 1, MPI_INTEGER, win, ierror)
    call MPI_Win_fence(0, win, ierror)
    call expect(all(cells == [-1, modulo(rank - 1, ranks)]), 'MPI_Put')
    call MPI_Win_free(win, ierror)
  end subroutine

  subroutine files()
    character(MPI_MAX_DATAREP_STRING) :: name
    integer(MPI_OFFSET_KIND) :: start, place
    integer :: file, handler, value, etype, filetype, code
    call MPI_Register_datarep('shifted', MPI_CONVERSION_FN_NULL, add_extra, file_extent, 100_aint, &
                              ierror)
    call MPI_File_open(world, 'data   ', MPI_MODE_CREATE + MPI_MODE_RDWR, MPI_INFO_NULL, file, &
                       ierror)
    start = 8
    place = rank
    call MPI_File_set_view(file, start, MPI_INTEGER, MPI_INTEGER, 'shifted', MPI_INFO_NULL, ierror)
    call MPI_File_get_view(file, start, etype, filetype, name, ierror)
    call expect(start == 8 .and. name == 'shifted', 'a view')
    call MPI_File_write_at(file, place, rank, 1, MPI_INTEGER, MPI_STATUS_IGNORE, ierror)
    call MPI_File_read_at(file, place, value, 1, MPI_INTEGER, MPI_STATUS_IGNORE, ierror)
    call expect(value == 100 + rank, 'a data representation')

    call MPI_File_create_errhandler(note_error, handler, ierror)
    call MPI_File_set_errhandler(file, handler, ierror)
    call MPI_File_read_at(file, place, value, -1, MPI_INTEGER, MPI_STATUS_IGNORE, code)
    call expect(code /= MPI_SUCCESS .and. all(handled == [file, code]), 'the handler of a file')
    call MPI_File_close(file, ierror)
    call expect(file == MPI_FILE_NULL, 'closing')
  end subroutine

  subroutine report_arguments()
    character(20) :: joined, word
    integer :: each
    joined = ''
    do each = 1, command_argument_count()
      call get_command_argument(each, word)
      joined = trim(joined) // '[' // trim(word) // ']'
    end do
    call MPI_Gather(joined, 20, MPI_CHARACTER, word, 0, MPI_CHARACTER, 0, parent, ierror)
    call MPI_Comm_disconnect(parent, ierror)
  end subroutine

  subroutine expect_arguments(children, expected)
    integer :: children
    character(*) :: expected(:)
    character(20) :: reports(size(expected))
    call MPI_Gather(rank, 0, MPI_CHARACTER, reports, 20, MPI_CHARACTER, &
                    merge(MPI_ROOT, MPI_PROC_NULL, rank == 0), children, ierror)
    if (rank == 0) call expect(all(reports == expected), 'arguments: ' // reports(1))
    call MPI_Comm_disconnect(children, ierror)
  end subroutine

  subroutine spawning()
    character(1000) :: self
    character(6) :: lists(2, 3)
    integer :: children, codes(2)
    call get_command_argument(0, self)
    call MPI_Comm_spawn(self, MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, world, children, &
                        MPI_ERRCODES_IGNORE, ierror)
    call expect_arguments(children, [' '])
    call MPI_Comm_spawn(self, [' a b ', '-c   ', '     '], 1, MPI_INFO_NULL, 0, world, children, &
                        MPI_ERRCODES_IGNORE, ierror)
    call expect_arguments(children, ['[a b][-c]'])
    lists(1, :) = ['one', 'two', '   ']
    lists(2, :) = ['six', '   ', 'not']
    codes = -1
    call MPI_Comm_spawn_multiple(2, [self, self], lists, [1, 1], [MPI_INFO_NULL, MPI_INFO_NULL], &
                                 0, world, children, codes, ierror)
    call expect(all(codes == MPI_SUCCESS), 'error codes')
    call expect_arguments(children, ['[one][two]', '[six]     '])
  end subroutine
end program
