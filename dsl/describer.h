// A describer is a user's .cpp file built into an executable that writes the program's IR.
#pragma once

#include <filesystem>
#include <string>

namespace edgemill {

class Program;

namespace dsl {

// The cached describer for a file, built first if it or a header that it includes has changed.
std::filesystem::path BuildDescriber(const std::filesystem::path& source);

// Runs it, and returns the IR as JSON. Whatever goes wrong in the user's code is a UserError.
std::string RunDescriber(const std::filesystem::path& describer, const std::filesystem::path& source);

// What a describer calls before it opens a file.
void NoteOpened(const char* path);

// What a describer's main calls. `describe` is null if the file does not define it.
int DescriberMain(char** arguments, void (*describe)(Program&));

}  // namespace dsl
}  // namespace edgemill
