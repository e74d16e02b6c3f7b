"""The Fortran binding, for programs that we build and for those built against MPICH."""

import re
import shutil
from pathlib import Path

import pytest

from harness import PROGRAMS, SOURCE, mpisim
from interfaces import HEADERS, LIBRARY, calls_of_every_language, exports_of, output_of
from needs import needs_mpich

SOURCES = PROGRAMS / "fortran"
REMOVED_FROM_F08 = {f"MPI_{name}" for name in """
    Address Attr_delete Attr_get Attr_put Errhandler_create Errhandler_get Errhandler_set
    Keyval_create Keyval_free Type_extent Type_hindexed Type_hvector Type_lb Type_struct
    Type_ub""".split()}


def build_with_mpich(folder, source, *flags):
    output_of("mpif90.mpich", source, "-o", "program", *flags, cwd=folder)
    return folder / "program"


def expect_pass(program, *options, **settings):
    assert mpisim("run", "-n", 3, *options, program, **settings).stdout == "passed\n"


@pytest.mark.parametrize("name", ["fixed_form.f", "arguments.f90", "mpi3.f90"])
def test_built_by_us(build, isolation, name):
    expect_pass(build(SOURCES / name), "--isolation", isolation)


def test_windows_files_and_spawning(build, tmp_path):
    expect_pass(build(SOURCES / "windows_files_spawn.f90"), cwd=tmp_path)
    assert (tmp_path / "data").stat().st_size == 8 + 3 * 4


@needs_mpich
@pytest.mark.parametrize("name", ["fixed_form.f", "arguments.f90", "mpi3.f90"])
def test_built_by_mpich(tmp_path, name):
    expect_pass(build_with_mpich(tmp_path, SOURCES / name, "-w", "-Wl,-z,now"))


F08_PROGRAMS = ["f08_calls.f90", "f08_sections.F90"]


@pytest.mark.parametrize("name", F08_PROGRAMS)
def test_f08_built_by_us(build, isolation, tmp_path, name):
    program = build(SOURCES / name, "-std=f2018", "-Wall", "-Werror")
    expect_pass(program, "--isolation", isolation, cwd=tmp_path)


@needs_mpich
@pytest.mark.parametrize("name", F08_PROGRAMS)
def test_f08_built_by_mpich(tmp_path, name):
    program = build_with_mpich(tmp_path, SOURCES / name, "-DMPICH_MODULE", "-Wl,-z,now")
    for isolation in "process", "fiber":
        expect_pass(program, "--isolation", isolation, cwd=tmp_path)


def test_every_call_has_its_f08_form(tmp_path):
    page = (SOURCE / "docs" / "mpi-coverage.md").read_text()
    lists = [text for text in page.split("\n\n") if text.startswith(("MPI-2.2 (", "Added by"))]
    names = {name for name in re.findall(r"`(\w+)`", "".join(lists))
             if not re.search(r"^MPI_T_|_(c2f|f2c|c2f08|f082c)$", name)} - REMOVED_FROM_F08
    assert len(names) > 340
    (tmp_path / "all.f90").write_text(
        "use mpi_f08, only: " + ", &\n".join(f"{name}, P{name}" for name in names) + "\nend\n")
    mpisim("fort", "-fsyntax-only", "all.f90", cwd=tmp_path)
    exports = exports_of(LIBRARY)
    for name in names | {"P" + name for name in names}:
        assert exports & {f"{name.lower()}_f08_", f"{name.lower()}_f08ts_"}, name


def test_f08_refuses_a_handle_of_the_wrong_type(tmp_path):
    (tmp_path / "wrong.f90").write_text("use mpi_f08\ncall MPI_Barrier(MPI_INTEGER)\nend\n")
    done = mpisim("fort", "-c", "wrong.f90", cwd=tmp_path, status=1)
    assert "no specific subroutine" in done.stderr


def test_f08_spawns_with_its_special_arguments(build, tmp_path):
    (tmp_path / "twin.f90").write_text(
        "use mpi_f08\ntype(MPI_Comm) :: other\ncharacter(999) :: path\ncall MPI_Init()\n"
        "call get_command_argument(0, path)\ncall MPI_Comm_get_parent(other)\n"
        "if (other /= MPI_COMM_NULL) print '(i0)', command_argument_count()\n"
        "if (other == MPI_COMM_NULL) call MPI_Comm_spawn(path, MPI_ARGV_NULL, 2, MPI_INFO_NULL, &\n"
        "  0, MPI_COMM_WORLD, other, MPI_ERRCODES_IGNORE)\ncall MPI_Finalize()\nend\n")
    assert mpisim("run", "-q", "-n", 1, build(tmp_path / "twin.f90")).stdout == "0\n0\n"


def test_mixed_with_c(build, isolation):
    half = build(SOURCES / "mixed.f90", "-c")
    expect_pass(build(SOURCES / "mixed.c", half, "-lgfortran"), "--isolation", isolation)


@pytest.mark.parametrize("make_library", ["gcc -c tool.c && ar rc libtool.a tool.o",
                                          "gcc -shared -fPIC tool.c -o libtool.so"])
def test_a_c_tool_sees_fortran_calls(tmp_path, make_library):
    (tmp_path / "tool.c").write_text(
        "int puts(const char*), PMPI_Finalize(void);\n"
        'int MPI_Finalize(void) { puts("seen"); return PMPI_Finalize(); }\n')
    (tmp_path / "a.f90").write_text("call MPI_Init(i)\ncall MPI_Finalize(i)\nend\n")
    output_of("sh", "-c", make_library, cwd=tmp_path)
    mpisim("fort", "a.f90", "-L.", "-ltool", "-Wl,-rpath,$ORIGIN", cwd=tmp_path)
    for ranks in 2, 70:
        assert mpisim("run", "-n", ranks, tmp_path / "a.out").stdout == "seen\n" * ranks


@pytest.mark.parametrize("form", ["-ffixed-form", "-ffree-form"])
def test_header_is_standard_fortran(tmp_path, form):
    (tmp_path / "empty.f").write_text("      IMPLICIT NONE\n      INCLUDE 'mpif.h'\n      END\n")
    mpisim("fort", form, "-std=f95", "-Wall", "-Werror", "-fsyntax-only", "empty.f", cwd=tmp_path)


def test_the_names_of_handle_types_are_free_unless_asked_for(tmp_path):
    (tmp_path / "variables.f90").write_text(
        "use mpi\ninteger :: mpi_comm, mpi_status(MPI_STATUS_SIZE), mpi_request\nend\n")
    (tmp_path / "types.f90").write_text(
        "use mpi\nuse mpi_f08_types\ntype(MPI_Comm) :: c\nc%MPI_VAL = MPI_COMM_WORLD\nend\n")
    mpisim("fort", "-fsyntax-only", "variables.f90", "types.f90", cwd=tmp_path)


def test_every_call_has_its_form(tmp_path):
    names = calls_of_every_language()
    (tmp_path / "all.f90").write_text(
        "use mpi, only: " + ", &\n".join(f"{name}, P{name}" for name in names) + "\nend\n")
    mpisim("fort", "-fsyntax-only", "all.f90", cwd=tmp_path)
    assert {f"{p}{name.lower()}_" for name in names for p in ("", "p")} <= exports_of(LIBRARY)


def test_module_has_the_standards_keywords(tmp_path):
    (tmp_path / "keywords.f90").write_text(
        "use mpi\ninteger :: r(1), s(MPI_STATUS_SIZE)\n"
        "call MPI_Send(buf=x, count=1, datatype=MPI_REAL, dest=0, tag=0, comm=i, ierror=j)\n"
        "call MPI_Waitany(count=1, array_of_requests=r, index=i, status=s, ierror=j)\n"
        "call MPI_Keyval_free(keyval=i, ierror=j)\nend\n")
    mpisim("fort", "-fsyntax-only", "keywords.f90", cwd=tmp_path)


def test_module_takes_what_mpichs_takes(tmp_path):
    (tmp_path / "loose.f90").write_text(
        "use mpi\ncall MPI_Cart_create(MPI_COMM_WORLD, 1, n, .true., .false., i, ierror)\n"
        "call MPI_Waitall(1, i, MPI_STATUSES_IGNORE, ierror)\n"
        "call MPI_Pcontrol(1)\ncall MPI_Pcontrol(1, ierror)\nend\n")
    assert mpisim("fort", "-fsyntax-only", "loose.f90", cwd=tmp_path).stderr == ""


@pytest.mark.parametrize("call", ["MPI_Get_address(x, i, ierror)",
                                  "MPI_Type_create_hindexed(1, [1], [0], i, j, ierror)",
                                  "MPI_Type_hindexed(1, [1], [0_8], i, j, ierror)"])
def test_module_refuses_the_wrong_kind_for_an_address(tmp_path, call):
    (tmp_path / "wrong.f90").write_text(f"use mpi\ncall {call}\nend\n")
    done = mpisim("fort", "-c", "wrong.f90", cwd=tmp_path, status=1)
    assert "Type mismatch in argument" in done.stderr


@needs_mpich
def test_constants_have_mpichs_values(build, tmp_path):
    names = set(re.findall(r"(MPI_\w+)=", (HEADERS / "mpif.h").read_text()))
    names -= {"MPI_VERSION", "MPI_SUBVERSION"}
    source = tmp_path / "constants.f90"
    source.write_text("implicit none\ninclude 'mpif.h'\n" +
                      "".join(f"print *, '{name}', {name}\n" for name in sorted(names)) + "end\n")
    ours = output_of(build(source)).splitlines()
    assert len(ours) > 200
    assert ours == output_of(build_with_mpich(tmp_path, source)).splitlines()


@needs_mpich
def test_every_entry_point_of_mpich_is_exported():
    theirs = exports_of(output_of("gfortran", "-print-file-name=libmpichfort.so.12").strip())
    entry = r"(?i:p?mpix?)_(?![fF]_(ARGV|ERR))\w+|pmpix?r_\w+|__mpi_(sizeofs|constants)_MOD_[a-z].*"
    entry += r"|__mpi_f08_(?!.*(session|_c$|assign|c2f|f2c))\w+"
    entries = {name for name in theirs if re.fullmatch(entry, name)}
    assert len(entries) > 4000
    assert entries - exports_of(LIBRARY) == set()


@needs_mpich
@pytest.mark.parametrize("module, call, named", [
    ("mpi", "MPI_Session_finalize(i, ierror)", "MPI_Session_finalize"),
    ("mpi_f08", "MPI_Bcast(i, 1_8, MPI_INTEGER, 0, MPI_COMM_WORLD)", "large counts")])
def test_what_is_not_built_ends_the_job(tmp_path, module, call, named):
    source = tmp_path / "later.f90"
    source.write_text(f"use {module}\ncall MPI_Init(ierror)\n"
                      "call MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN, ierror)\n"
                      f"call {call}\nprint *, 'went on'\nend\n")
    done = mpisim("run", build_with_mpich(tmp_path, source), status=3)
    assert named in done.stderr and done.stdout == ""


def test_library_needs_no_fortran_runtime():
    assert "gfortran" not in output_of("ldd", LIBRARY)


@pytest.mark.parametrize("tester, data",
                         [("xdlu", "LU.dat"), ("xsqr", "QR.dat"), ("xchrd", "HRD.dat")])
def test_scalapack(tmp_path, tester, data):
    program = next(Path("/usr/lib").glob(f"*/scalapack/mpich-tests/{tester}"), None)
    if program is None:
        pytest.skip("scalapack-mpi-test is not installed")
    shutil.copy(program.parent / data, tmp_path)
    report = mpisim("run", "-n", 4, program, cwd=tmp_path).stdout
    assert re.search(r"[1-9]\d* tests completed and passed", report)
    assert re.search(r" 0 tests completed and failed", report) and "FAILED" not in report
