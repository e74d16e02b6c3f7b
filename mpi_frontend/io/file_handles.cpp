#include "mpi_frontend/io/file_handles.hpp"

#include "calls/files.hpp"
#include "mpi_frontend/errors/error_handlers.hpp"
#include "mpi_frontend/io/file.hpp"

namespace mpisim {
namespace {

struct FileHandles : RankPart {
  FileHandles() {
    no_file.retain();
    no_file.error_handler.predefined = MPI_ERRORS_RETURN;
  }

  HandleTable<Ref<File>, HandleKind::file> table;
  ErrorSite no_file;
};

ErrorSite& file_or_default(Rank& rank, File* file) {
  return file != nullptr ? *file : rank.part<FileHandles>().no_file;
}

}  // namespace

File& find_file(Rank& rank, MPI_File handle, const char* argument) {
  return *rank.part<FileHandles>().table.get(handle_of_file(handle), argument);
}

ErrorSite& error_site_of_file(Rank& rank, MPI_File handle) {
  const Ref<File>* file = rank.part<FileHandles>().table.find(handle_of_file(handle));
  return file_or_default(rank, file != nullptr ? file->get() : nullptr);
}

MPI_File add_file(Rank& rank, File& file) {
  auto& handles = rank.part<FileHandles>();
  file.error_handler = handles.no_file.error_handler;
  file.handle = handles.table.add(file);
  return file_of_handle(file.handle);
}

void remove_file(Rank& rank, const File& file) {
  rank.part<FileHandles>().table.remove(file.handle);
}

MPI_Fint calls::file_c2f(Rank&, MPI_File file) { return handle_of_file(file); }

MPI_File calls::file_f2c(Rank&, MPI_Fint file) { return file_of_handle(file); }

void calls::file_create_errhandler(Rank& rank, MPI_File_errhandler_function* file_errhandler_fn,
                                   MPI_Errhandler& errhandler) {
  errhandler = create_error_handler(rank, HandleKind::file, [=](int handle, int& code) {
    MPI_File file = file_of_handle(handle);
    file_errhandler_fn(&file, &code);
  });
}

void calls::file_set_errhandler(Rank& rank, File* file, MPI_Errhandler errhandler) {
  set_error_handler(rank, file_or_default(rank, file), HandleKind::file, errhandler);
}

void calls::file_get_errhandler(Rank& rank, File* file, MPI_Errhandler& errhandler) {
  errhandler = get_error_handler(rank, file_or_default(rank, file));
}

void calls::file_call_errhandler(Rank& rank, File* fh, int errorcode) {
  call_error_handler(rank, file_or_default(rank, fh), errorcode);
}

}  // namespace mpisim
