subroutine lookup(n, key, a)
  integer :: n, i, k, key(n)
  real(8) :: a(n), table(200)
  !$omp target teams distribute parallel do private(table, k)
  do i = 1, n
    do k = 1, 200
      table(k) = a(mod(i + k, n) + 1)
    end do
    a(i) = table(key(i))
  end do
end subroutine

subroutine shift(n, m, a)
  integer :: n, m, i
  real(8) :: a(m, n)
  !$omp target teams distribute parallel do
  do i = 1, n
    a(:, i) = a(m:1:-1, i)
  end do
end subroutine

subroutine total(n, a, s)
  integer :: n, i
  real(8) :: a(n), s
  !$omp target teams distribute parallel do reduction(+:s)
  do i = 1, n
    s = s + a(i)
  end do
end subroutine
