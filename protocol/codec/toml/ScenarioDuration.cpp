#include "protocol/codec/toml/ScenarioDuration.h"

#include "protocol/base/Error.h"
#include "protocol/codec/toml/TomlScan.h"
#include "protocol/codec/toml/TomlTable.h"

namespace walkerscope {

std::optional<double> scenarioDuration(std::string_view toml)
try {
    constexpr std::size_t longestLine = 1000;
    std::size_t lineStart = 0;
    for (std::size_t at = nextBareCharacter(toml, 0); at < toml.size(); at = nextBareCharacter(toml, at + 1)) {
        if (toml[at] == '\n') {
            lineStart = at + 1;
        } else if (toml[at] == '=' && isKey(toml.substr(lineStart, at - lineStart), "duration")) {
            const std::string_view rest = toml.substr(at, longestLine);
            const toml::table line = parseToml("value" + std::string(rest.substr(0, rest.find_first_of("#\r\n"))), "");
            return TomlTable({line, ""}, "").require("value").number(0, 1e9);
        }
    }
    return std::nullopt;
} catch (const Error&) {
    return std::nullopt;
}

} // namespace walkerscope
