#include "ir/schedule/schedule_json.h"

#include "support/files.h"
#include "support/json.h"

namespace edgemill::ir {
namespace {

constexpr std::string_view kScheduleFormat = "edgemill-schedule";
constexpr uint32_t kScheduleVersion = 3;

}  // namespace

Json ToJson(const Schedule& schedule) {
  Json json{{"format", kScheduleFormat}, {"version", kScheduleVersion}, {"preset", Name(schedule.preset)}};
  for (const Knob& knob : Knobs()) {
    if (knob.AppliesTo(schedule.engine))
      std::visit([&](auto member) { json[std::string(knob.name)] = schedule.*member; }, knob.member);
  }
  json["engine"] = kEngineNames.at(static_cast<size_t>(schedule.engine));
  return json;
}

ScheduleRequest ReadSchedule(const Json& document, std::string_view origin) {
  const Json& json = document.contains("schedule") ? document["schedule"] : document;
  const JsonPlace place(json, std::string(origin));
  if (document.contains("runs"))
    place.Fail("this report holds several schedules; give one run's, or explore's best.json");
  if (json.is_null()) place.Fail("this holds no schedule; the report of a run on hardware has one");
  if (!json.is_object()) place.Fail("a schedule is an object such as {\"edge_lanes\": 8}");
  // A file written by hand may leave these out.
  if (json.contains("format")) CheckFormat(place, kScheduleFormat, kScheduleVersion);
  if (json.contains("version")) place["version"].Number(kScheduleVersion);

  ScheduleRequest request;
  for (const auto& [name, value] : json.items()) {
    if (name == "preset") {
      request.preset = static_cast<Preset>(place[name].Choice(kPresetNames));
    } else if (name != "format" && name != "version") {
      const bool is_word = value.is_string() && !FindKnob(name, origin).Words().empty();
      if (!is_word && !value.is_number())
        place[name].Fail(name == "engine" ? R"(expected "pipeline", "scheduled" or "auto")"
                                          : R"(expected a number, or for a switch "off", "on" or "auto")");
      request.tunings.push_back(is_word ? ParseTuning(name, value.get<std::string>(), std::string(origin))
                                        : Tuning{name, value.get<double>(), std::string(origin)});
    }
  }
  return request;
}

ScheduleRequest LoadSchedule(const std::filesystem::path& file) {
  return ReadSchedule(ParseJson(ReadFile(file), file.string()), file.string());
}

}  // namespace edgemill::ir
