subroutine combined(a, n)
  real(8) :: a(n); integer :: n, i
  !$omp target teams distribute parallel do thread_limit(768)
  do i = 1, n; a(i) = a(i) + 1; end do
end
subroutine split(a, n)
  real(8) :: a(n); integer :: n, i
  !$omp target
  !$omp teams distribute parallel do thread_limit(768)
  do i = 1, n; a(i) = a(i) + 1; end do
  !$omp end target
end
subroutine nthreads(a, n)
  real(8) :: a(n); integer :: n, i
  !$omp target teams distribute parallel do num_threads(768) num_teams(20)
  do i = 1, n; a(i) = a(i) + 1; end do
end
