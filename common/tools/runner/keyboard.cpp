#include "keyboard.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <cctype>
#include <csignal>

namespace runner {
namespace {

constexpr char end_of_file = 4;  // Ctrl-D

termios usual_settings;

void restore_terminal() { tcsetattr(STDIN_FILENO, TCSANOW, &usual_settings); }

void take_single_keys(int /*signal*/ = 0) {
  termios settings = usual_settings;
  settings.c_lflag &= ~(ICANON | ECHO);
  settings.c_cc[VMIN] = 1;
  settings.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

void restore_and_die(int number) {
  restore_terminal();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

bool Keyboard::is_there() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

Keyboard::Keyboard() {
  tcgetattr(STDIN_FILENO, &usual_settings);
  take_single_keys();
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) std::signal(number, restore_and_die);
  std::signal(SIGCONT, take_single_keys);  // the shell resets the terminal after Ctrl-Z
}

Keyboard::~Keyboard() {
  std::signal(SIGCONT, SIG_DFL);
  restore_terminal();
}

char Keyboard::wait_for_key(std::chrono::milliseconds patience) const {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) return 0;
  char keys[16];  // an arrow key is several bytes, and none of them is meant as a letter
  const auto count = read(STDIN_FILENO, keys, sizeof keys);
  return count <= 0 || keys[0] == end_of_file
             ? 'q'
             : static_cast<char>(std::tolower(static_cast<unsigned char>(keys[0])));
}

}  // namespace runner
