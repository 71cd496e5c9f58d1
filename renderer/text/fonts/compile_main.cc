// Compiles a built-in font: ASCII art on standard input, PSF2 on standard output.

#include <iostream>
#include <sstream>

#include "renderer/formats/fonts/ascii_art.h"
#include "renderer/formats/fonts/psf.h"

int main() {
  std::stringstream art;
  art << std::cin.rdbuf();
  const auto font = frameproof::ReadAsciiArt("font", art.str());
  if (!font.ok()) {
    std::cerr << font.status().message() << '\n';
    return 1;
  }
  return std::cout << frameproof::WritePsf2(*font) << std::flush ? 0 : 1;
}
