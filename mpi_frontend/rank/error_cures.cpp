#include "mpi_frontend/rank/error_cures.hpp"

#include <mpi_constants.h>

namespace mpisim {
namespace {

constexpr const char* bad_argument = "bad-argument";

constexpr ErrorCure error_cures[] = {
    {MPI_ERR_BUFFER, bad_argument, "Pass the address of memory that holds the whole message."},
    {MPI_ERR_COUNT, bad_argument,
     "A count is a number of elements, 0 or more; check how it is computed, and that it does not "
     "overflow an int."},
    {MPI_ERR_TYPE, bad_argument,
     "Pass a predefined datatype, or one that has been through MPI_Type_commit and is not yet "
     "freed."},
    {MPI_ERR_TAG, bad_argument, "Tags are 0 or more, and only a receive may use MPI_ANY_TAG."},
    {MPI_ERR_COMM, bad_argument,
     "Pass a communicator that this rank belongs to and has not freed; ranks left out of a new one "
     "get MPI_COMM_NULL."},
    {MPI_ERR_RANK, bad_argument,
     "Ranks run from 0 to size - 1: at the ends, wrap around with (rank + size) % size or use "
     "MPI_PROC_NULL."},
    {MPI_ERR_ROOT, bad_argument,
     "The root is one rank of the communicator, and the same on all of them."},
    {MPI_ERR_GROUP, bad_argument,
     "Pass a group from MPI_Comm_group or one of the MPI_Group calls that is not yet freed."},
    {MPI_ERR_OP, bad_argument,
     "Choose an operation that suits the datatype, or make one with MPI_Op_create."},
    {MPI_ERR_TOPOLOGY, bad_argument,
     "Pass the communicator that MPI_Cart_create or its like gave, not the one that it was made "
     "from."},
    {MPI_ERR_DIMS, bad_argument,
     "The dimensions must multiply to the number of ranks; MPI_Dims_create fills those that are "
     "0."},
    {MPI_ERR_ARG, bad_argument,
     "Compare the arguments and their order with the call's manual page."},
    {MPI_ERR_REQUEST, bad_argument,
     "Wait only for requests that a call such as MPI_Isend has set, and set unused ones to "
     "MPI_REQUEST_NULL."},
    {MPI_ERR_WIN, bad_argument, "Pass a window that has been created and is not yet freed."},
    {MPI_ERR_TRUNCATE, "truncation",
     "Receive with a count at least as large as the sender's; MPI_Probe and MPI_Get_count tell a "
     "message's size."},
    {MPI_ERR_IN_STATUS, "mpi-error",
     "Look at the call that started this request, and at its counterpart on the other rank."},
    {MPI_ERR_RMA_SYNC, "epoch",
     "One-sided calls belong between two MPI_Win_fence calls, a lock and its unlock, or "
     "MPI_Win_start and MPI_Win_complete."},
    {MPI_ERR_RMA_RANGE, bad_argument,
     "The displacement counts units of the target's disp_unit, and the data must end inside the "
     "target's window."},
    {MPI_ERR_NO_MEM, "mpi-error", "Check the sizes that the program asks for, or use fewer ranks."},
    {MPI_ERR_UNSUPPORTED_OPERATION, "mpi-error",
     "docs/mpi-coverage.md lists the calls that mpisim has."},
};

constexpr ErrorCure cure_of_others{
    MPI_ERR_OTHER, "mpi-error",
    "To handle such an error in the program, set the error handler MPI_ERRORS_RETURN."};

}  // namespace

const ErrorCure& cure_of_class(int error_class) {
  for (const ErrorCure& cure : error_cures) {
    if (cure.error_class == error_class) return cure;
  }
  return cure_of_others;
}

}  // namespace mpisim
