module nested
  implicit none
contains
  subroutine rows(n, a, scale)
    integer :: n, i, j
    real(8) :: a(n, n), scale(n)
    !$omp target teams distribute
    do j = 1, n
      !$omp parallel do
      do i = 1, n
        a(i, j) = a(i, j) * scale(j)
      end do
    end do
  end subroutine

  subroutine row_sums(n, a, sums)
    integer :: n, i, j
    real(8) :: a(n, n), sums(n), s
    !$omp target teams distribute private(s)
    do j = 1, n
      s = 0
      !$omp parallel do reduction(+:s)
      do i = 1, n
        s = s + a(i, j)
      end do
      sums(j) = s
    end do
  end subroutine

  subroutine teams_only(n, a)
    integer :: n, i
    real :: a(n)
    !$omp target teams distribute
    do i = 1, n
      a(i) = a(i) + 1
    end do
  end subroutine

  subroutine serial(a)
    real :: a(2)
    !$omp target map(a)
    a(1) = a(2) * 3
    !$omp end target
  end subroutine
end module
