module reductions
  implicit none
contains
  subroutine dot(n, a, b, s)
    integer :: n, i
    real(8) :: a(n), b(n), s
    !$omp target teams distribute parallel do reduction(+:s)
    do i = 1, n
      s = s + a(i) * b(i)
    end do
  end subroutine

  subroutine extremes(n, a, low, high)
    integer :: n, i, j
    real :: a(n, n), low, high
    !$omp target teams distribute parallel do collapse(2) reduction(min:low) reduction(max:high)
    do j = 1, n
      do i = 1, n
        low = min(low, a(i, j))
        high = max(high, a(i, j))
      end do
    end do
  end subroutine

  subroutine tally(n, a, hits)
    integer :: n, i, a(n), hits
    !$omp target parallel do reduction(+:hits)
    do i = 1, n
      if (a(i) > 0) hits = hits + 1
    end do
  end subroutine

  subroutine moments(n, a, m1, m2, m3)
    integer :: n, i
    real(8) :: a(n), m1, m2, m3
    !$omp target teams distribute parallel do reduction(+:m1, m2, m3)
    do i = 1, n
      m1 = m1 + a(i)
      m2 = m2 + a(i)**2
      m3 = m3 + exp(a(i))
    end do
  end subroutine
end module
