subroutine light(n, a)
  integer :: n, i
  real(8) :: a(n)
  !$omp target teams distribute parallel do
  do i = 1, n
    a(i) = 2 * a(i)
  end do
end subroutine

subroutine heavy(n, a)
  integer :: n, i, k
  real(8) :: a(n, 32), w(32)
  !$omp target teams distribute parallel do private(w, k)
  do i = 1, n
    do k = 1, 32
      w(k) = a(i, k)
    end do
    do k = 1, 32
      a(i, k) = w(33 - k) * w(k)
    end do
  end do
end subroutine
