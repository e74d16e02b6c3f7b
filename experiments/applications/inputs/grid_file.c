// Parallel HDF5: the ranks write bands of a grid into one file, and read it back by columns.
// One dataset is contiguous, and the other is compressed in chunks that the bands cut across.
#include <hdf5.h>
#include <stdio.h>
#include <stdlib.h>

enum { side = 48, chunk_side = 10 };

static hid_t checked(hid_t result) {
  if (result < 0) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  return result;
}

// Moves this rank's share along `axis` between `values` and the dataset, all ranks together.
static void transfer(hid_t dataset, int axis, double* values, int writes) {
  int rank, size;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  hsize_t start[2] = {0, 0}, count[2] = {side, side};
  start[axis] = side * rank / size;
  count[axis] = side * (rank + 1) / size - start[axis];
  const hid_t share = H5Dget_space(dataset);
  H5Sselect_hyperslab(share, H5S_SELECT_SET, start, NULL, count, NULL);
  const hid_t together = H5Pcreate(H5P_DATASET_XFER);
  H5Pset_dxpl_mpio(together, H5FD_MPIO_COLLECTIVE);
  checked(writes ? H5Dwrite(dataset, H5T_NATIVE_DOUBLE, share, share, together, values)
                 : H5Dread(dataset, H5T_NATIVE_DOUBLE, share, share, together, values));
  H5Pclose(together);
  H5Sclose(share);
}

static void write_and_read(hid_t file, const char* name, hid_t layout) {
  double written[side * side], read[side * side] = {0}, whole[side * side];
  for (int cell = 0; cell < side * side; ++cell) written[cell] = cell / 8.0;
  const hid_t shape = H5Screate_simple(2, (hsize_t[]){side, side}, NULL);
  const hid_t dataset =
      checked(H5Dcreate(file, name, H5T_IEEE_F64LE, shape, H5P_DEFAULT, layout, H5P_DEFAULT));
  transfer(dataset, 0, written, 1);
  checked(H5Fflush(file, H5F_SCOPE_GLOBAL));
  transfer(dataset, 1, read, 0);
  H5Dclose(dataset);
  H5Sclose(shape);

  MPI_Allreduce(read, whole, side * side, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  for (int cell = 0; cell < side * side; ++cell) {
    if (whole[cell] == written[cell]) continue;
    fprintf(stderr, "cell %d of %s came back as %g\n", cell, name, whole[cell]);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_fapl_mpio(access, MPI_COMM_WORLD, MPI_INFO_NULL);
  H5Pset_coll_metadata_write(access, 1);
  const hid_t file = checked(H5Fcreate("grid.h5", H5F_ACC_TRUNC, H5P_DEFAULT, access));
  const hid_t compressed = H5Pcreate(H5P_DATASET_CREATE);
  H5Pset_chunk(compressed, 2, (hsize_t[]){chunk_side, chunk_side});
  H5Pset_deflate(compressed, 6);

  write_and_read(file, "contiguous", H5P_DEFAULT);
  write_and_read(file, "compressed", compressed);
  H5Pclose(compressed);
  H5Pclose(access);
  checked(H5Fclose(file));
  return MPI_Finalize();
}
