#include "mpi_frontend/rank/error_classes.hpp"

#include <mpi_constants.h>

namespace mpisim {
namespace {

constexpr ErrorClass error_classes[] = {
    {MPI_SUCCESS, "MPI_SUCCESS", "No error"},
    {MPI_ERR_BUFFER, "MPI_ERR_BUFFER", "Invalid buffer"},
    {MPI_ERR_COUNT, "MPI_ERR_COUNT", "Invalid count"},
    {MPI_ERR_TYPE, "MPI_ERR_TYPE", "Invalid datatype"},
    {MPI_ERR_TAG, "MPI_ERR_TAG", "Invalid tag"},
    {MPI_ERR_COMM, "MPI_ERR_COMM", "Invalid communicator"},
    {MPI_ERR_RANK, "MPI_ERR_RANK", "Invalid rank"},
    {MPI_ERR_ROOT, "MPI_ERR_ROOT", "Invalid root"},
    {MPI_ERR_GROUP, "MPI_ERR_GROUP", "Invalid group"},
    {MPI_ERR_OP, "MPI_ERR_OP", "Invalid operation"},
    {MPI_ERR_TOPOLOGY, "MPI_ERR_TOPOLOGY", "Invalid topology"},
    {MPI_ERR_DIMS, "MPI_ERR_DIMS", "Invalid dimensions"},
    {MPI_ERR_ARG, "MPI_ERR_ARG", "Invalid argument"},
    {MPI_ERR_UNKNOWN, "MPI_ERR_UNKNOWN", "Unknown error"},
    {MPI_ERR_TRUNCATE, "MPI_ERR_TRUNCATE", "Message truncated"},
    {MPI_ERR_OTHER, "MPI_ERR_OTHER", "Error of no other class"},
    {MPI_ERR_INTERN, "MPI_ERR_INTERN", "Internal error"},
    {MPI_ERR_IN_STATUS, "MPI_ERR_IN_STATUS", "The error codes are in the statuses"},
    {MPI_ERR_PENDING, "MPI_ERR_PENDING", "Request still pending"},
    {MPI_ERR_REQUEST, "MPI_ERR_REQUEST", "Invalid request"},
    {MPI_ERR_ACCESS, "MPI_ERR_ACCESS", "Permission denied"},
    {MPI_ERR_AMODE, "MPI_ERR_AMODE", "Invalid access mode"},
    {MPI_ERR_BAD_FILE, "MPI_ERR_BAD_FILE", "Invalid file name"},
    {MPI_ERR_CONVERSION, "MPI_ERR_CONVERSION", "A data conversion function failed"},
    {MPI_ERR_DUP_DATAREP, "MPI_ERR_DUP_DATAREP", "Data representation already defined"},
    {MPI_ERR_FILE_EXISTS, "MPI_ERR_FILE_EXISTS", "File exists"},
    {MPI_ERR_FILE_IN_USE, "MPI_ERR_FILE_IN_USE", "File in use"},
    {MPI_ERR_FILE, "MPI_ERR_FILE", "Invalid file handle"},
    {MPI_ERR_INFO, "MPI_ERR_INFO", "Invalid info object"},
    {MPI_ERR_INFO_KEY, "MPI_ERR_INFO_KEY", "Invalid info key"},
    {MPI_ERR_INFO_VALUE, "MPI_ERR_INFO_VALUE", "Invalid info value"},
    {MPI_ERR_INFO_NOKEY, "MPI_ERR_INFO_NOKEY", "No such info key"},
    {MPI_ERR_IO, "MPI_ERR_IO", "Input or output failed"},
    {MPI_ERR_NAME, "MPI_ERR_NAME", "No such service name"},
    {MPI_ERR_NO_MEM, "MPI_ERR_NO_MEM", "Out of memory"},
    {MPI_ERR_NOT_SAME, "MPI_ERR_NOT_SAME", "The ranks' arguments differ"},
    {MPI_ERR_NO_SPACE, "MPI_ERR_NO_SPACE", "No space left"},
    {MPI_ERR_NO_SUCH_FILE, "MPI_ERR_NO_SUCH_FILE", "No such file"},
    {MPI_ERR_PORT, "MPI_ERR_PORT", "Invalid port name"},
    {MPI_ERR_QUOTA, "MPI_ERR_QUOTA", "Quota exceeded"},
    {MPI_ERR_READ_ONLY, "MPI_ERR_READ_ONLY", "Read-only file or file system"},
    {MPI_ERR_SERVICE, "MPI_ERR_SERVICE", "Service name not published"},
    {MPI_ERR_SPAWN, "MPI_ERR_SPAWN", "Could not spawn"},
    {MPI_ERR_UNSUPPORTED_DATAREP, "MPI_ERR_UNSUPPORTED_DATAREP", "Unsupported data representation"},
    {MPI_ERR_UNSUPPORTED_OPERATION, "MPI_ERR_UNSUPPORTED_OPERATION", "Unsupported operation"},
    {MPI_ERR_WIN, "MPI_ERR_WIN", "Invalid window"},
    {MPI_ERR_BASE, "MPI_ERR_BASE", "Invalid base address"},
    {MPI_ERR_LOCKTYPE, "MPI_ERR_LOCKTYPE", "Invalid lock type"},
    {MPI_ERR_KEYVAL, "MPI_ERR_KEYVAL", "Invalid attribute key"},
    {MPI_ERR_RMA_CONFLICT, "MPI_ERR_RMA_CONFLICT", "Conflicting accesses to a window"},
    {MPI_ERR_RMA_SYNC, "MPI_ERR_RMA_SYNC", "Wrong synchronization of one-sided calls"},
    {MPI_ERR_SIZE, "MPI_ERR_SIZE", "Invalid size"},
    {MPI_ERR_DISP, "MPI_ERR_DISP", "Invalid displacement"},
    {MPI_ERR_ASSERT, "MPI_ERR_ASSERT", "Invalid assertion"},
    {MPI_ERR_RMA_RANGE, "MPI_ERR_RMA_RANGE", "Access outside the window"},
    {MPI_ERR_RMA_ATTACH, "MPI_ERR_RMA_ATTACH", "Memory cannot be attached"},
    {MPI_ERR_RMA_SHARED, "MPI_ERR_RMA_SHARED", "Memory cannot be shared"},
    {MPI_ERR_RMA_FLAVOR, "MPI_ERR_RMA_FLAVOR", "Wrong kind of window"},
    {MPI_T_ERR_MEMORY, "MPI_T_ERR_MEMORY", "Out of memory in the tools interface"},
    {MPI_T_ERR_NOT_INITIALIZED, "MPI_T_ERR_NOT_INITIALIZED",
     "The tools interface is not initialized"},
    {MPI_T_ERR_CANNOT_INIT, "MPI_T_ERR_CANNOT_INIT", "The tools interface cannot be initialized"},
    {MPI_T_ERR_INVALID_INDEX, "MPI_T_ERR_INVALID_INDEX", "Invalid index"},
    {MPI_T_ERR_INVALID_ITEM, "MPI_T_ERR_INVALID_ITEM", "Invalid item of an enumeration"},
    {MPI_T_ERR_INVALID_HANDLE, "MPI_T_ERR_INVALID_HANDLE", "Invalid handle of a variable"},
    {MPI_T_ERR_OUT_OF_HANDLES, "MPI_T_ERR_OUT_OF_HANDLES", "No handles left"},
    {MPI_T_ERR_OUT_OF_SESSIONS, "MPI_T_ERR_OUT_OF_SESSIONS", "No sessions left"},
    {MPI_T_ERR_INVALID_SESSION, "MPI_T_ERR_INVALID_SESSION", "Invalid session"},
    {MPI_T_ERR_CVAR_SET_NOT_NOW, "MPI_T_ERR_CVAR_SET_NOT_NOW", "The variable cannot be set now"},
    {MPI_T_ERR_CVAR_SET_NEVER, "MPI_T_ERR_CVAR_SET_NEVER", "The variable cannot be set"},
    {MPI_T_ERR_PVAR_NO_STARTSTOP, "MPI_T_ERR_PVAR_NO_STARTSTOP",
     "The variable cannot be started or stopped"},
    {MPI_T_ERR_PVAR_NO_WRITE, "MPI_T_ERR_PVAR_NO_WRITE", "The variable cannot be written or reset"},
    {MPI_T_ERR_PVAR_NO_ATOMIC, "MPI_T_ERR_PVAR_NO_ATOMIC",
     "The variable cannot be read and reset at once"},
    {MPI_T_ERR_INVALID_NAME, "MPI_T_ERR_INVALID_NAME", "No such variable or category"},
    {MPI_T_ERR_INVALID, "MPI_T_ERR_INVALID", "Invalid use of the tools interface"},
    {MPI_ERR_LASTCODE, "MPI_ERR_LASTCODE", "The last predefined error code"},
};

}  // namespace

const ErrorClass* find_error_class(int value) {
  for (const ErrorClass& error_class : error_classes) {
    if (error_class.value == value) return &error_class;
  }
  return nullptr;
}

}  // namespace mpisim
