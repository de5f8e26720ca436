#pragma once

#include <nlohmann/json.hpp>

namespace walkerscope {

using Json = nlohmann::ordered_json;

/// Formats JSON with indentation and a final line break. Bytes that are not UTF-8, as in a path, are replaced.
inline std::string jsonText(const Json& json)
{
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Formats JSON on one line, without a line break. Bytes that are not UTF-8 are replaced.
inline std::string jsonLine(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Parses untrusted JSON, such as a bundle's members. Very deep nesting is left out, and a syntax error gives a
/// discarded value.
Json parseShallowJson(std::string_view text);

} // namespace walkerscope
