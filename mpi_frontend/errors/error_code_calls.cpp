#include "calls/errors.hpp"
#include "mpi_frontend/rank/arguments.hpp"
#include "mpi_frontend/rank/error_codes.hpp"

namespace mpisim {

void calls::error_class(Rank& rank, int errorcode, int& errorclass) {
  const std::optional<int> found = class_of_error(rank, errorcode);
  if (!found) reject_value(MPI_ERR_ARG, "errorcode", errorcode, "no error has that code");
  errorclass = *found;
}

void calls::error_string(Rank& rank, int errorcode, char* string, int& resultlen) {
  const std::optional<std::string> text = text_of_error(rank, errorcode);
  if (!text) reject_value(MPI_ERR_ARG, "errorcode", errorcode, "no error has that code");
  resultlen = store_string(*text, string, MPI_MAX_ERROR_STRING);
}

void calls::add_error_class(Rank& rank, int& errorclass) { errorclass = add_user_error(rank, {}); }

void calls::add_error_code(Rank& rank, int errorclass, int& errorcode) {
  if (class_of_error(rank, errorclass) != errorclass) {
    reject_value(MPI_ERR_ARG, "errorclass", errorclass, "there is no such class");
  }
  errorcode = add_user_error(rank, errorclass);
}

void calls::add_error_string(Rank& rank, int errorcode, std::string_view string) {
  if (string.size() > MPI_MAX_ERROR_STRING) {
    throw MpiError{MPI_ERR_ARG, "string is longer than MPI_MAX_ERROR_STRING"};
  }
  if (!set_user_error_text(rank, errorcode, string)) {
    reject_value(MPI_ERR_ARG, "errorcode", errorcode, "the program has added no such code");
  }
}

}  // namespace mpisim
