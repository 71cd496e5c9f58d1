// The bundler gives these files as text.
declare module "*.txtpb" {
  const text: string;
  export default text;
}
