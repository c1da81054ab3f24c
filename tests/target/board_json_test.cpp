#include "target/board_json.h"

#include <doctest/doctest.h>

#include <tuple>

#include "support/files.h"
#include "support/json.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

TEST_CASE("every shipped board loads under its own name and survives a round trip") {
  const TemporaryDirectory folder;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(SourceRoot() / "boards")) {
    const target::Board board = target::LoadBoard(file.stem());
    CHECK(board.name == file.stem());
    const std::string text = ToJson(board).dump(2);
    WriteFile(folder.Path() / "my board.json", text);
    CHECK(ToJson(target::LoadBoard(folder.Path() / "my board.json")).dump(2) == text);
  }
}

TEST_CASE("the default board is a whole XCVU9P") {
  const target::Board board = target::LoadBoard(target::kDefaultBoard);
  REQUIRE(board.dies.size() == 3);
  CHECK(board.dies[0].lut + board.dies[1].lut + board.dies[2].lut == 1'182'240);
  REQUIRE(board.channels.size() == 4);
  CHECK(board.channels[3].bytes == uint64_t{16} << 30);
  CHECK(board.memory.bandwidth_gb_s == 19.2);
}

TEST_CASE("a board's ports are 512 bits wide unless it says 256") {
  Json file = ToJson(target::LoadBoard(target::kDefaultBoard));
  file["memory"]["port_bits"] = 256;
  const target::Board narrow = target::BoardFromJson(file.dump(), "mine.json");
  CHECK(narrow.beat.bits == 256);
  CHECK(ToJson(narrow) == file);
  file["memory"].erase("port_bits");
  CHECK(ToJson(target::BoardFromJson(file.dump(), "mine.json"))["memory"]["port_bits"] == 512);
}

TEST_CASE("masters share out all of HBM, and each costs the first die its logic") {
  const target::Board board = target::LoadBoard("u55c");
  CHECK(board.NameOf(board.Reaches(1)[0]) == "HBM[0:31]");
  CHECK(board.BytesOf(board.Reaches(1)[0]) == uint64_t{16} << 30);
  for (uint32_t masters = 1; masters <= 32; ++masters) {
    uint32_t next = 0;
    for (const auto [first, count] : board.Reaches(masters)) {
      CHECK(first == std::exchange(next, first + count));
      CHECK(count >= 32 / masters);
    }
    CHECK(next == 32);
  }
  // Eight masters were measured at 48,200 LUTs, of the 386,000 that the shell leaves.
  CHECK(board.Budget(0, 8).lut == doctest::Approx(0.7 * (386'000 - 48'200)).epsilon(0.001));
  CHECK(board.Budget(1, 8).lut == board.Budget(1, 0).lut);
}

TEST_CASE("channels behind a switch must be alike, and named as the linker names them") {
  const Json good = ToJson(target::LoadBoard("u280"));
  for (const auto& [field, value] : {std::pair<const char*, Json>{"name", "DDR[0]"}, {"bytes", 4096}, {"die", 1}}) {
    Json file = good;
    file["channels"][5][field] = value;
    CheckMessage(
        ErrorFrom([&] { target::BoardFromJson(file.dump(), "mine.json"); }),
        "mine.json: with \"hbm\", channels[5] must be named HBM[5], and have the bytes and the die of the first");
  }
}

TEST_CASE("a bad board is refused with the place and the cause") {
  const std::string good = ToJson(target::LoadBoard(target::kDefaultBoard)).dump(2);
  for (const auto& [from, to, complaint] : {
           std::tuple<std::string, const char*, const char*>{
               "\"schema\": 3", "\"schema\": 4",
               "the board has schema 4, but this Edgemill reads 3; use a newer release"},
           {"\"schema\": 3,", "", "not a board: it needs \"schema\": 3"},
           {"\"schema\": 3,", "\"schema\": 3", "not valid JSON: parse error at line 3, column …"},
           {"\"port_bits\": 512", "\"port_bits\": 384", "memory.port_bits is 384; give 256 or 512"},
           {"\"port_bits\": 512", "\"port_bits\": \"256\"", "memory.port_bits is \"256\"; give 256 or 512"},
           {"\"banks\": 16", "\"banks\": 0", "memory.banks is 0; give a whole number from 1 to 4096"},
           {"\"banks\": 16", "\"banks\": 1.5", "memory.banks is 1.5; give a whole number from 1 to 4096"},
           {"\"banks\": 16", "\"banks\": 16, \"ranks\": 2",
            "memory.ranks is not a field of a board; check its spelling"},
           {"\"lut\": 394080", "\"lut\": \"many\"", "dies[0].lut is \"many\"; give a number from 1 to 1000000000"},
           {"\"read_latency_ns\": 320", "\"read_latency_ns\": 20",
            "memory.read_latency_ns is 20; give a number from 50 to 10000"},
           {"\"uram\": 320,", "", "dies[0].uram is missing; a shipped board's file shows every field"},
           {"\"die\": 2", "\"die\": 3",
            "channel DDR[3] is on die 3, but the dies are numbered 0 to 2; give one of those"},
           {"\"bram36\": 99.5", "\"bram36\": -1",
            "channels[0].controller.bram36 is -1; give a number from 0 to 1000000000"},
           {"DDR[1]", "DDR[0]", "two channels are named DDR[0]; rename one"},
           {"\"refresh_ns\": 350", "\"refresh_ns\": 7800",
            "memory.refresh_ns must be less than memory.refresh_interval_ns"},
       }) {
    const std::string text = std::string(good).replace(good.find(from), from.size(), to);
    CheckMessage(ErrorFrom([&] { target::BoardFromJson(text, "mine.json"); }), std::string("mine.json: ") + complaint);
  }
  CheckMessage(ErrorFrom([] { target::BoardFromJson("[]", "mine.json"); }),
               "mine.json: not a board: it needs \"schema\": 3");
  CheckMessage(ErrorFrom([] { target::LoadBoard("u201"); }),
               "there is no board or file named 'u201'; give …xcvu9p, or a JSON file");
}

}  // namespace
}  // namespace edgemill::test
