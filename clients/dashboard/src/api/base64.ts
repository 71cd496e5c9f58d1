export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  // A call takes only so many arguments.
  const piece = 0x4000;
  let characters = "";
  for (let i = 0; i < bytes.length; i += piece) {
    characters += String.fromCharCode(...bytes.subarray(i, i + piece));
  }
  return btoa(characters);
}
