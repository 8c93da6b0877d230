#include "support/program.hpp"

#include <stdexcept>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace eccvp::test {

Ended execute(const Words& command) {
  const Scratch scratch;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, scratch.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, scratch.write("err", "").c_str(), O_WRONLY, 0);
  Words words = command;
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) != child) throw std::runtime_error("cannot run " + command[0]);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), scratch.read("out"), scratch.read("err")};
}

namespace {

std::string compile(Words command, const Scratch& scratch, const std::string& name, const std::string& source,
                    const Words& flags) {
  std::string elf = scratch.path(name + ".elf");
  command.insert(command.end(), {"-Os", "-o", elf, scratch.write(name, source + "\n")});
  command.insert(command.end(), flags.begin(), flags.end());
  const Ended compiler = execute(command);
  if (compiler.status != 0) throw std::runtime_error(compiler.err);
  return elf;
}

}  // namespace

std::string compile_avr(const Scratch& scratch, const std::string& name, const std::string& source,
                        const Words& flags) {
  return compile({"avr-gcc", "-mmcu=atmega128"}, scratch, name, source, flags);
}

std::string compile_arm(const Scratch& scratch, const std::string& name, const std::string& source,
                        const Words& flags) {
  return compile({"arm-none-eabi-gcc", "-mcpu=cortex-m0plus", "-mthumb", "--specs=rdimon.specs"}, scratch, name, source,
                 flags);
}

}  // namespace eccvp::test
