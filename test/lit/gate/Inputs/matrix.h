struct Matrix {
  double *data;
  __device__ double &operator()(int i, int j) const { return data[8 * i + j]; }
};
