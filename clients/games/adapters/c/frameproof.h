// Lets Frameproof drive a game in C99 or C++. Unless FRAMEPROOF_GAME is set it does nothing, and
// each function that takes the game's `own` value returns that.
//
//   #define FRAMEPROOF_IMPLEMENTATION  // In one file only.
//   #include "frameproof.h"
//
//   int main(int argc, char** argv) {
//     frameproof_start(argv, "");
//     load();
//     for (;;) {
//       while (frameproof_tick()) update();
//       draw(frameproof_camera_x(camera.x), frameproof_camera_y(camera.y));
//       if (frameproof_send(pixels, width, height, pitch, "bgrx")) continue;
//       present_and_wait();
//     }
//   }
//
// Call it from one thread. Include SDL2 first for the helpers at the end of the declarations.
#ifndef FRAMEPROOF_H_
#define FRAMEPROOF_H_

#include <stddef.h>
#include <stdint.h>

#ifndef FRAMEPROOF_TICKS_PER_SECOND
#define FRAMEPROOF_TICKS_PER_SECOND 60
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Whether Frameproof started this process.
int frameproof_active(void);

// Call it first in main. `layers` names the layers in drawing order, with spaces between, and must
// stay valid. To go back in time the program is run again, so the game needs no way to restart.
void frameproof_start(char** argv, const char* layers);

// Instead, for a game that can restart itself, which is faster. `restart` must put back all of the
// game's state. It is called before the first tick too.
void frameproof_start_with_restart(void (*restart)(void), const char* layers);

// True for each tick to run, and false when it is time to draw. In play, it alternates.
int frameproof_tick(void);

// The clock: time since tick 0, and the length of a tick.
uint64_t frameproof_milliseconds(uint64_t own);
double frameproof_delta_seconds(double own);

// The view's seed. `srand` has been given it already.
uint64_t frameproof_seed(uint64_t own);

// Whether a button is held.
int frameproof_button(const char* name, int own);

// For games that want events: the name of the next button that went down or up, or NULL. The name
// is valid until the next call.
const char* frameproof_button_event(int* down);

// A variable's value, which is valid until the next frameproof_tick.
const char* frameproof_variable(const char* name, const char* own);

// The camera to draw from. Call them for every picture, outside any layer, before rounding.
double frameproof_camera_x(double own);
double frameproof_camera_y(double own);

// Whether to draw a layer. A name that was not listed is drawn in whole frames only.
int frameproof_layer(const char* name);

// The grey to clear the screen to for a layer drawn alone, 0 or 255. It is -1 for a whole frame.
int frameproof_ground(void);

// Sends the picture, and returns true if it did: the game should then neither present nor wait.
// `pitch` is the bytes from `top_row` to the next row down, and may be negative. `format` names
// the bytes in memory: "rgba", "bgra", "rgbx", "bgrx", "rgb", "bits" or "playdate".
int frameproof_send(const void* top_row, int width, int height, ptrdiff_t pitch,
                    const char* format);

// Memory to read a picture back into. Each call reuses it.
void* frameproof_buffer(size_t bytes);

// Ends the game, with an error for Frameproof to report.
void frameproof_fail(const char* problem, const char* detail);

#if defined(SDL_MAJOR_VERSION) && SDL_MAJOR_VERSION == 2

// SDL_PollEvent, with buttons in the place of real events. They have SDL's names for keys, with
// "_" for a space: "right", "space", "left_shift".
static inline int frameproof_sdl_poll(SDL_Event* event) {
  char key[32];
  int down;
  if (!frameproof_active()) return SDL_PollEvent(event);
  const char* name = frameproof_button_event(&down);
  if (!name) return 0;
  SDL_strlcpy(key, name, sizeof key);
  for (char* gap; (gap = SDL_strchr(key + 1, '_'));) *gap = ' ';
  SDL_zerop(event);
  event->type = down ? SDL_KEYDOWN : SDL_KEYUP;
  event->key.timestamp = (Uint32)frameproof_milliseconds(0);
  event->key.state = down ? SDL_PRESSED : SDL_RELEASED;
  event->key.keysym.sym = SDL_GetKeyFromName(key);
  event->key.keysym.scancode = SDL_GetScancodeFromName(key);
  if (event->key.keysym.sym == SDLK_UNKNOWN) frameproof_fail("SDL has no key named ", name);
  return 1;
}

// Call it in the place of SDL_RenderClear, or after the game has painted its own ground.
static inline int frameproof_sdl_clear(SDL_Renderer* renderer) {
  if (frameproof_ground() < 0) return SDL_RenderClear(renderer);
  const Uint8 grey = (Uint8)frameproof_ground();
  SDL_Color own;
  SDL_GetRenderDrawColor(renderer, &own.r, &own.g, &own.b, &own.a);
  SDL_SetRenderDrawColor(renderer, grey, grey, grey, 255);
  const int result = SDL_RenderClear(renderer);
  SDL_SetRenderDrawColor(renderer, own.r, own.g, own.b, own.a);
  return result;
}

// frameproof_send, for the renderer's current target.
static inline int frameproof_sdl_send(SDL_Renderer* renderer) {
  int width, height;
  if (!frameproof_active()) return 0;
  if (SDL_GetRendererOutputSize(renderer, &width, &height)) frameproof_fail("", SDL_GetError());
  const size_t bytes = (size_t)width * (size_t)height * 4;
  void* pixels = frameproof_buffer(bytes);
  // SDL reads only the viewport, which may be less than the target.
  SDL_Rect view;
  SDL_RenderGetViewport(renderer, &view);
  if (view.x || view.y || view.w != width || view.h != height) SDL_memset(pixels, 0, bytes);
  const SDL_Rect all = {0, 0, width, height};
  // A window has this format, so reading it is a plain copy.
  const Uint32 bgrx =
      SDL_BYTEORDER == SDL_LIL_ENDIAN ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_BGRX8888;
  if (SDL_RenderReadPixels(renderer, &all, bgrx, pixels, width * 4)) {
    frameproof_fail("", SDL_GetError());
  }
  return frameproof_send(pixels, width, height, (ptrdiff_t)width * 4, "bgrx");
}

#endif  // SDL2

#ifdef __cplusplus
}
#endif
#endif  // FRAMEPROOF_H_

#if defined(FRAMEPROOF_IMPLEMENTATION) && !defined(FRAMEPROOF_IMPLEMENTED_)
#define FRAMEPROOF_IMPLEMENTED_

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <winsock2.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif
typedef SOCKET fp_socket;
#else
#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
typedef int fp_socket;
#ifndef __cplusplus
int setenv(const char*, const char*, int);  // Strict C99 hides it.
#endif
#endif

// A read is small enough that what is left of it fits in a pipe.
enum { FP_READ_BYTES = 2048, FP_RUN_AGAIN = 75 };

typedef struct {
  char* data;
  size_t size, capacity;
} fp_bytes;

static struct {
  int connected;
  fp_socket socket;
  // Carries the unread lines from one run of the program to the next.
  long long pipe_out, pipe_in;
  fp_bytes input, packed, read_back;
  size_t taken;  // How much of the input has been obeyed.
  const char* layers;
  void (*restart)(void);

  uint64_t seed, tick, ticks_left;
  // Names with spaces between: those held, and those that the game has had an event for.
  fp_bytes buttons, reported, event;
  fp_bytes variables;  // A name, then its value, each ending in a zero.
  int camera_given;
  double camera[2], own_camera[2];
  const char* layer;  // The one drawn alone, within `layers`.
  int ground, drawing;
} fp_game;

static void fp_exit(int code) {
  // Not exit(): the game's handlers might save over the player's files.
  fflush(NULL);
  _Exit(code);
}

static void fp_write(const void* data, size_t size, int more_follows) {
  int flags = 0;
#ifdef MSG_NOSIGNAL
  flags |= MSG_NOSIGNAL;
#endif
#ifdef MSG_MORE
  if (more_follows) flags |= MSG_MORE;
#endif
  (void)more_follows;
  for (const char* at = (const char*)data; size;) {
    const long sent = send(fp_game.socket, at, size < 1 << 30 ? (unsigned)size : 1 << 30, flags);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) fp_exit(0);
    at += sent;
    size -= (size_t)sent;
  }
}

static void fp_say(const char* text) { fp_write(text, strlen(text), 0); }

void frameproof_fail(const char* problem, const char* detail) {
  char line[512];
  snprintf(line, sizeof line, "error %.200s%.200s\n", problem, detail);
  fprintf(stderr, "frameproof: %s", line);
  if (fp_game.connected) fp_say(line);
  fp_exit(1);
}

static char* fp_reserve(fp_bytes* bytes, size_t capacity) {
  if (capacity > bytes->capacity) {
    bytes->capacity = capacity + capacity / 2;
    bytes->data = (char*)realloc(bytes->data, bytes->capacity);
    if (!bytes->data) frameproof_fail("the game ran out of memory", "");
  }
  return bytes->data;
}

// Leaves a zero after the bytes, so that they can be read as text.
static void fp_append(fp_bytes* bytes, const char* more, size_t size) {
  memcpy(fp_reserve(bytes, bytes->size + size + 1) + bytes->size, more, size);
  bytes->data[bytes->size += size] = 0;
}

static void fp_assign(fp_bytes* bytes, const char* text, size_t size) {
  bytes->size = 0;
  fp_append(bytes, text, size);
}

static void fp_erase(fp_bytes* bytes, size_t from, size_t count) {
  memmove(bytes->data + from, bytes->data + from + count, bytes->size - from - count + 1);
  bytes->size -= count;
}

static const char* fp_first_word(const char* text) { return text + strspn(text, " "); }
static size_t fp_word_size(const char* word) { return strcspn(word, " "); }
static const char* fp_next_word(const char* word) {
  return fp_first_word(word + fp_word_size(word));
}

static int fp_same_word(const char* a, const char* b) {
  return fp_word_size(a) == fp_word_size(b) && !memcmp(a, b, fp_word_size(a));
}

static int fp_has_word(const char* words, const char* word) {
  for (words = fp_first_word(words); *words; words = fp_next_word(words)) {
    if (fp_same_word(words, word)) return 1;
  }
  return 0;
}

// The game may have set a locale whose numbers have commas.
static void fp_swap_decimal_point(char* text, char from, char to) {
  for (; *text; ++text) {
    if (*text == from) *text = to;
  }
}

// What differs between systems: a pipe, and running the program again with what it inherits.
#ifdef _WIN32

static void fp_open_pipe(void) {
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
  HANDLE out, in;
  if (!CreatePipe(&out, &in, &inherited, 4 * FP_READ_BYTES)) frameproof_fail("no pipe", "");
  fp_game.pipe_out = (intptr_t)out;
  fp_game.pipe_in = (intptr_t)in;
}

static long fp_write_pipe(const char* data, size_t size) {
  DWORD done = 0;
  WriteFile((HANDLE)(intptr_t)fp_game.pipe_in, data, (DWORD)size, &done, NULL);
  return (long)done;
}

static long fp_read_pipe(char* data, size_t size) {
  DWORD done = 0;
  ReadFile((HANDLE)(intptr_t)fp_game.pipe_out, data, (DWORD)size, &done, NULL);
  return (long)done;
}

static int fp_run(char** argv, const char* handles) {
  STARTUPINFOW startup;
  PROCESS_INFORMATION game;
  DWORD code = 1;
  GetStartupInfoW(&startup);
  SetEnvironmentVariableA("FRAMEPROOF_GAME_HANDLES", handles);
  if (!CreateProcessW(NULL, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &game)) {
    frameproof_fail("could not run again: ", argv[0]);
  }
  WaitForSingleObject(game.hProcess, INFINITE);
  GetExitCodeProcess(game.hProcess, &code);
  CloseHandle(game.hThread);
  CloseHandle(game.hProcess);
  return (int)code;
}

static void fp_start_sockets(void) {
  WSADATA unused;
  WSAStartup(MAKEWORD(2, 2), &unused);
}

#else

static void fp_open_pipe(void) {
  int ends[2];
  if (pipe(ends)) frameproof_fail("no pipe: ", strerror(errno));
  fp_game.pipe_out = ends[0];
  fp_game.pipe_in = ends[1];
}

static long fp_write_pipe(const char* data, size_t size) {
  return write((int)fp_game.pipe_in, data, size);
}

static long fp_read_pipe(char* data, size_t size) {
  return read((int)fp_game.pipe_out, data, size);
}

static int fp_run(char** argv, const char* handles) {
  int status = 0;
  setenv("FRAMEPROOF_GAME_HANDLES", handles, 1);
  fflush(NULL);
  const pid_t game = fork();
  if (game == 0) execvp(argv[0], argv);
  if (game <= 0) frameproof_fail("could not run again: ", argv[0]);
  while (waitpid(game, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  // Ends as the game did, so that Frameproof can name the signal.
  signal(WTERMSIG(status), SIG_DFL);
  raise(WTERMSIG(status));
  return 1;
}

static void fp_start_sockets(void) {}

#endif

static void fp_connect(void) {
  const char* key = getenv("FRAMEPROOF_GAME_KEY");
  const char* where = getenv("FRAMEPROOF_GAME");
  char host[16];
  unsigned short port;
  if (!key || sscanf(where, "%15[0-9.]:%hu", host, &port) != 2) {
    frameproof_fail("FRAMEPROOF_GAME must be ADDRESS:PORT, with FRAMEPROOF_GAME_KEY set", "");
  }
  struct sockaddr_in address;
  memset(&address, 0, sizeof address);
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = inet_addr(host);
  fp_game.socket = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(fp_game.socket, (struct sockaddr*)&address, sizeof address)) {
    frameproof_fail("could not connect to ", where);
  }
  const int on = 1;
  setsockopt(fp_game.socket, IPPROTO_TCP, TCP_NODELAY, (const char*)&on, sizeof on);
  fp_game.connected = 1;

  fp_say("frameproof 1 ");
  fp_say(key);
  for (const char* name = fp_first_word(fp_game.layers); *name; name = fp_next_word(name)) {
    fp_say("\nlayer ");
    fp_write(name, fp_word_size(name), 0);
  }
  fp_say("\nready\n");
}

// Valid until the next call. Ends the game once Frameproof has gone.
static char* fp_read_line(void) {
  fp_bytes* input = &fp_game.input;
  char* end = strchr(input->data + fp_game.taken, '\n');
  while (!end) {
    char more[FP_READ_BYTES];
    const long size = recv(fp_game.socket, more, sizeof more, 0);
    if (size < 0 && errno == EINTR) continue;
    if (size <= 0) fp_exit(0);
    if (fp_game.taken) fp_erase(input, 0, fp_game.taken);
    fp_game.taken = 0;
    fp_append(input, more, (size_t)size);
    end = strchr(input->data + input->size - size, '\n');
  }
  char* line = input->data + fp_game.taken;
  fp_game.taken = (size_t)(end + 1 - input->data);
  *end = 0;
  return line;
}

static void fp_reset(const char* line) {
  fp_game.seed = strtoull(fp_next_word(line), NULL, 10);
  fp_game.tick = 0;
  fp_game.camera_given = 0;
  fp_assign(&fp_game.buttons, "", 0);
  fp_assign(&fp_game.reported, "", 0);
  fp_assign(&fp_game.variables, "", 0);
  srand((unsigned)fp_game.seed);
}

// Leaves this `reset`, and the lines that came with it, to the next run of the program.
static void fp_run_again(char* line) {
  line[strlen(line)] = '\n';
  const size_t size = strlen(line);
  if (fp_write_pipe(line, size) != (long)size) frameproof_fail("the game closed our pipe", "");
  fp_exit(FP_RUN_AGAIN);
}

static void fp_append_decoded(fp_bytes* bytes, const char* word) {
  for (const char* end = word + fp_word_size(word); word < end; ++word) {
    char byte = *word;
    if (byte == '%' && end - word > 2) {
      const char digits[] = {word[1], word[2], 0};
      byte = (char)strtol(digits, NULL, 16);
      word += 2;
    }
    if (!byte) frameproof_fail("a C string can't hold a variable with a zero byte", "");
    fp_append(bytes, &byte, 1);
  }
  fp_append(bytes, "", 1);
}

static const char* fp_after(const char* text) { return text + strlen(text) + 1; }

static const char* fp_find_variable(const char* name) {
  const char* end = fp_game.variables.data + fp_game.variables.size;
  for (const char* at = fp_game.variables.data; at < end; at = fp_after(fp_after(at))) {
    if (!strcmp(at, name)) return at;
  }
  return NULL;
}

static void fp_set(const char* name) {
  fp_bytes* all = &fp_game.variables;
  const size_t added = all->size;
  fp_append_decoded(all, name);
  fp_append_decoded(all, fp_next_word(name));
  const char* old = fp_find_variable(all->data + added);
  if (old == all->data + added) return;
  fp_erase(all, (size_t)(old - all->data), (size_t)(fp_after(fp_after(old)) - old));
}

static void fp_move_camera(char* line) {
  fp_swap_decimal_point(line, '.', *localeconv()->decimal_point);
  const char* x = fp_next_word(line);
  fp_game.camera_given = !fp_same_word(x, "own");
  fp_game.camera[0] = strtod(x, NULL);
  fp_game.camera[1] = strtod(fp_next_word(x), NULL);
}

static void fp_begin_picture(const char* layer) {
  fp_game.own_camera[0] = fp_game.own_camera[1] = 0;
  fp_game.drawing = 1;
  if (!*layer) return;
  fp_game.layer = fp_first_word(fp_game.layers);
  for (long skip = strtol(layer, NULL, 10); skip > 0; --skip) {
    fp_game.layer = fp_next_word(fp_game.layer);
  }
  fp_game.ground = fp_same_word(fp_next_word(layer), "white") ? 255 : 0;
}

static void fp_obey(char* line) {
  const char* rest = fp_next_word(line);
  if (fp_same_word(line, "draw")) {
    fp_begin_picture(rest);
  } else if (fp_same_word(line, "camera")) {
    fp_move_camera(line);
  } else if (fp_same_word(line, "step")) {
    fp_game.ticks_left = strtoull(rest, NULL, 10);
    fp_assign(&fp_game.buttons, fp_next_word(rest), strlen(fp_next_word(rest)));
  } else if (fp_same_word(line, "set")) {
    fp_set(rest);
  } else if (fp_same_word(line, "reset")) {
    if (!fp_game.restart) fp_run_again(line);
    fp_reset(line);
    fp_game.restart();
  } else {
    frameproof_fail("the adapter doesn't know this line: ", line);
  }
}

int frameproof_active(void) {
  static int active = -1;
  if (active < 0) active = getenv("FRAMEPROOF_GAME") != NULL;
  return active;
}

// The first process only holds the connection, and runs the game for as long as it asks.
static void fp_supervise(char** argv) {
  char handles[80];
  int code;
  fp_connect();
  fp_open_pipe();
  snprintf(handles, sizeof handles, "%lld %lld %lld", (long long)fp_game.socket, fp_game.pipe_out,
           fp_game.pipe_in);
  char* first = fp_read_line();
  first[strlen(first)] = '\n';
  fp_write_pipe(first, strlen(first));
  while ((code = fp_run(argv, handles)) == FP_RUN_AGAIN) continue;
  fp_exit(code);
}

static void fp_prepare(const char* layers) {
  fp_game.layers = layers;
  fp_assign(&fp_game.input, "", 0);
  fp_start_sockets();
}

void frameproof_start(char** argv, const char* layers) {
  if (!frameproof_active()) return;
  fp_prepare(layers);
  const char* handles = getenv("FRAMEPROOF_GAME_HANDLES");
  long long inherited = 0;
  if (!handles) fp_supervise(argv);
  sscanf(handles, "%lld %lld %lld", &inherited, &fp_game.pipe_out, &fp_game.pipe_in);
  fp_game.socket = (fp_socket)inherited;
  fp_game.connected = 1;
  char unread[2 * FP_READ_BYTES];
  const long size = fp_read_pipe(unread, sizeof unread);
  if (size <= 0) frameproof_fail("the game closed our pipe", "");
  fp_append(&fp_game.input, unread, (size_t)size);
  fp_reset(fp_read_line());
}

void frameproof_start_with_restart(void (*restart)(void), const char* layers) {
  if (!frameproof_active()) return;
  fp_prepare(layers);
  fp_game.restart = restart;
  fp_connect();
  fp_reset("reset 0");  // The game may ask for its seed or a variable while it loads.
}

int frameproof_tick(void) {
  if (!frameproof_active()) return fp_game.tick++ % 2 == 0;
  if (!fp_game.connected) frameproof_fail("call frameproof_start first", "");
  if (fp_game.drawing) frameproof_fail("call frameproof_send after drawing", "");
  while (!fp_game.ticks_left && !fp_game.drawing) fp_obey(fp_read_line());
  if (fp_game.drawing) return 0;
  --fp_game.ticks_left;
  ++fp_game.tick;
  return 1;
}

uint64_t frameproof_milliseconds(uint64_t own) {
  return frameproof_active() ? fp_game.tick * 1000 / FRAMEPROOF_TICKS_PER_SECOND : own;
}

double frameproof_delta_seconds(double own) {
  return frameproof_active() ? 1.0 / FRAMEPROOF_TICKS_PER_SECOND : own;
}

uint64_t frameproof_seed(uint64_t own) { return frameproof_active() ? fp_game.seed : own; }

int frameproof_button(const char* name, int own) {
  return fp_game.connected ? fp_has_word(fp_game.buttons.data, name) : own;
}

// Puts the first of `words` that is not among `others` in fp_game.event, and returns where it is.
static const char* fp_find_event(const fp_bytes* words, const fp_bytes* others) {
  for (const char* word = fp_first_word(words->data); *word; word = fp_next_word(word)) {
    if (fp_has_word(others->data, word)) continue;
    fp_assign(&fp_game.event, word, fp_word_size(word));
    return word;
  }
  return NULL;
}

const char* frameproof_button_event(int* down) {
  fp_bytes* reported = &fp_game.reported;
  if (!fp_game.connected) return NULL;
  const char* released = fp_find_event(reported, &fp_game.buttons);
  *down = !released;
  if (released) {
    fp_erase(reported, (size_t)(released - reported->data), fp_game.event.size + 1);
  } else if (fp_find_event(&fp_game.buttons, reported)) {
    fp_append(reported, fp_game.event.data, fp_game.event.size);
    fp_append(reported, " ", 1);
  } else {
    return NULL;
  }
  return fp_game.event.data;
}

const char* frameproof_variable(const char* name, const char* own) {
  const char* found = fp_game.connected ? fp_find_variable(name) : NULL;
  return found ? fp_after(found) : own;
}

static double fp_camera(int axis, double own) {
  fp_game.own_camera[axis] = own;
  return fp_game.camera_given && fp_game.drawing ? fp_game.camera[axis] : own;
}

double frameproof_camera_x(double own) { return fp_camera(0, own); }
double frameproof_camera_y(double own) { return fp_camera(1, own); }

int frameproof_layer(const char* name) {
  return !fp_game.layer || fp_same_word(fp_game.layer, name);
}

int frameproof_ground(void) { return fp_game.layer ? fp_game.ground : -1; }

void* frameproof_buffer(size_t bytes) { return fp_reserve(&fp_game.read_back, bytes); }

static size_t fp_row_bytes(size_t width, const char* format) {
  if (fp_has_word("rgba bgra rgbx bgrx", format)) return width * 4;
  if (!strcmp(format, "rgb")) return width * 3;
  if (!strcmp(format, "bits")) return (width + 7) / 8;
  if (strcmp(format, "playdate")) frameproof_fail("frameproof_send has no format named ", format);
  return 52;
}

int frameproof_send(const void* top_row, int width, int height, ptrdiff_t pitch,
                    const char* format) {
  if (!frameproof_active()) return 0;
  if (!fp_game.drawing) frameproof_fail("draw only once frameproof_tick has returned false", "");
  if (width <= 0 || height <= 0) frameproof_fail("frameproof_send was given no pixels", "");
  const size_t row = fp_row_bytes((size_t)width, format), size = row * (size_t)height;
  if ((size_t)(pitch < 0 ? -pitch : pitch) < row) {
    frameproof_fail("frameproof_send was given a pitch shorter than a row of ", format);
  }
  if (pitch != (ptrdiff_t)row) {
    char* packed = fp_reserve(&fp_game.packed, size);
    for (int y = 0; y < height; ++y) {
      memcpy(packed + (size_t)y * row, (const char*)top_row + y * pitch, row);
    }
    top_row = packed;
  }
  const double* camera = fp_game.camera_given ? fp_game.camera : fp_game.own_camera;
  char line[128];
  snprintf(line, sizeof line, "pixels %d %d %.8s %.17g %.17g\n", width, height, format, camera[0],
           camera[1]);
  fp_swap_decimal_point(line, *localeconv()->decimal_point, '.');
  fp_write(line, strlen(line), 1);
  fp_write(top_row, size, 0);
  fp_game.drawing = 0;
  fp_game.layer = NULL;
  return 1;
}

#endif  // FRAMEPROOF_IMPLEMENTATION
