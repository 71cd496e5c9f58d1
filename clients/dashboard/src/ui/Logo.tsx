export const Logo = () => (
  <>
    <svg class="logo" viewBox="0 0 12 12" aria-hidden="true">
      <path d="M0 0h4v1H1v3H0zM8 0h4v4h-1V1H8zM0 8h1v3h3v1H0zM11 8h1v4H8v-1h3z" />
      <path class="pixel" d="M4 4h4v4H4z" />
    </svg>
    Frameproof
  </>
);
