// Strings, which count bytes, numbers as text, and printing.

#include "protocol/base/Text.h"
#include "sim/enforce/library/Library.h"

#include <fmt/format.h>

namespace walkerscope::enforce {
namespace {

std::int32_t foundAt(std::size_t place)
{
    return place == std::string::npos ? -1 : static_cast<std::int32_t>(place);
}

std::int32_t lengthOf(const NativeCall& call)
{
    return static_cast<std::int32_t>(call.self.text().size());
}

/// With %1 to %9 filled in from the arguments after the first.
std::string formatted(const NativeCall& call)
{
    const std::string pattern = printed(call[0]);
    const Arguments values = call.rest(1);
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const char next = pattern[i] == '%' && i + 1 < pattern.size() ? pattern[i + 1] : '\0';
        if (next >= '1' && next <= '9') {
            const auto place = static_cast<std::size_t>(next - '1');
            const std::string value = place < values.size() ? printed(values[place]) : "";
            call.interpreter.spendText(text.size() + value.size() > limits::textBytes ? text.size() + value.size()
                                                                                      : value.size());
            text += value;
        } else {
            text += pattern[i];
        }
        i += next == '%' || (next >= '1' && next <= '9') ? 1 : 0;
    }
    return text;
}

std::string withZeros(const NativeCall& call, std::string digits, std::int32_t length)
{
    call.interpreter.spendText(std::max(length, 0));
    if (length > std::ssize(digits))
        digits.insert(digits.starts_with('-') ? 1 : 0, length - digits.size(), '0');
    return digits;
}

/// As much of it as is a number, from the second argument on.
template <typename Number>
ScriptValue leadingNumber(NativeCall& call)
{
    const std::string_view text =
        std::string_view(call.self.text()).substr(std::clamp(call[1].toInt(), 0, lengthOf(call)));
    const char* start = text.data() + std::min(text.find_first_not_of(" \t+"), text.size());
    Number number{};
    const auto [end, error] = std::from_chars(start, text.data() + text.size(), number);
    call.give(2, error == std::errc() ? static_cast<std::int32_t>(end - text.data()) : 0);
    return error == std::errc() ? ScriptValue(number) : call[0];
}

std::int32_t changeCase(NativeCall& call, char first, int shift)
{
    std::string text = call.self.text();
    for (char& letter : text)
        letter = static_cast<char>(letter >= first && letter < first + 26 ? letter + shift : letter);
    call.self = std::move(text);
    return lengthOf(call);
}

std::int32_t replaceAll(NativeCall& call)
{
    const std::string& text = call.self.text();
    const std::string& sample = call[0].text();
    std::string result;
    std::int32_t count = 0;
    std::size_t from = 0;
    for (std::size_t at = text.find(sample); !sample.empty() && at != std::string::npos;
         at = text.find(sample, from), ++count) {
        result.append(text, from, at - from).append(call[1].text());
        call.interpreter.spendText(result.size() > limits::textBytes ? result.size() : call[1].text().size());
        from = at + sample.size();
    }
    call.self = result + text.substr(from);
    return count;
}

void splitInto(NativeCall& call)
{
    const std::string& text = call.self.text();
    const std::string& separator = call[0].text();
    Arguments pieces;
    for (std::size_t from = 0; from <= text.size();) {
        const std::size_t end = separator.empty() ? text.size() : std::min(text.find(separator, from), text.size());
        if (end > from || !call[2].toBool())
            pieces.emplace_back(text.substr(from, end - from));
        from = end + std::max<std::size_t>(separator.size(), 1);
    }
    call.fill(1, pieces);
}

void addString(Library& library)
{
    const auto letterOf = [](NativeCall& call) {
        return call.self.text()[call.interpreter.checkedIndex(call[0], call.self.text().size())];
    };
    library.addClass("string", "static const string Empty = \"\";")
        .add("static string Format(string fmt)", formatted)
        .add("static string ToString(void var, bool type = false, bool name = false, bool quotes = true)",
             [](NativeCall& call) { return printed(call[0]); })
        .add("int Length()", lengthOf)
        .add("bool IsEmpty()", [](NativeCall& call) { return call.self.text().empty(); })
        .add("string Get(int index)", [=](NativeCall& call) { return std::string(1, letterOf(call)); })
        .add("int ToAscii(int index = 0)",
             [=](NativeCall& call) {
                 return call.self.text().empty() ? 0 : std::int32_t{static_cast<unsigned char>(letterOf(call))};
             })
        .add("bool IsDigitAt(int index)",
             [=](NativeCall& call) { return letterOf(call) >= '0' && letterOf(call) <= '9'; })
        .add("int ToInt(int default = 0, int offset = 0, out int parsed = -1)", leadingNumber<std::int32_t>)
        .add("float ToFloat(float default = 0, int offset = 0, out int parsed = -1)", leadingNumber<float>)
        .add("vector ToVector()", [](NativeCall& call) { return call.self.toVector(); })
        .add("typename ToType()",
             [](NativeCall& call) { return TypeRef{call.interpreter.types().find(call.self.text())}; })
        .add("string Substring(int start, int len)",
             [](NativeCall& call) {
                 const std::size_t start = call.interpreter.checkedIndex(call[0], call.self.text().size() + 1);
                 return call.self.text().substr(
                     start, call.interpreter.checkedIndex(call[1], call.self.text().size() - start + 1));
             })
        .add("string Trim()", [](NativeCall& call) { return std::string(trimmed(call.self.text())); })
        .add("int TrimInPlace()",
             [](NativeCall& call) {
                 call.self = std::string(trimmed(call.self.text()));
                 return lengthOf(call);
             })
        .add("int IndexOf(string sample)",
             [](NativeCall& call) { return foundAt(call.self.text().find(call[0].text())); })
        .add("int LastIndexOf(string sample)",
             [](NativeCall& call) { return foundAt(call.self.text().rfind(call[0].text())); })
        .add("int IndexOfFrom(int start, string sample)",
             [](NativeCall& call) {
                 return foundAt(call.self.text().find(call[1].text(), std::max(call[0].toInt(), 0)));
             })
        .add("bool Contains(string sample)",
             [](NativeCall& call) { return call.self.text().find(call[0].text()) != std::string::npos; })
        .add("bool StartsWith(string sample)",
             [](NativeCall& call) { return call.self.text().starts_with(call[0].text()); })
        .add("bool EndsWith(string sample)",
             [](NativeCall& call) { return call.self.text().ends_with(call[0].text()); })
        .add("int Compare(string sample, bool caseSensitive = true)",
             [](NativeCall& call) {
                 const auto order = call[1].toBool() ? call.self.text() <=> call[0].text()
                                                     : asciiLower(call.self.text()) <=> asciiLower(call[0].text());
                 return std::is_lt(order) ? -1 : std::is_gt(order) ? 1 : 0;
             })
        .add("int Replace(string sample, string replace)", replaceAll)
        .add("int ToLower()", [](NativeCall& call) { return changeCase(call, 'A', 'a' - 'A'); })
        .add("int ToUpper()", [](NativeCall& call) { return changeCase(call, 'a', 'A' - 'a'); })
        .add("void Split(string delimiter, out array<string> outTokens, bool removeEmptyEntries)", splitInto);
    library.declare("class ResourceName : string {} class LocalizedString : string {} class UUID : string {}");
}

} // namespace

void addStrings(Library& library)
{
    addString(library);
    const auto sign = [](NativeCall& call) { return call.self.toFloat() < 0 ? -1 : call.self.toFloat() > 0 ? 1 : 0; };
    library.addClass("bool").add("string ToString(bool numerical = false)", [](NativeCall& call) {
        return call[0].toBool() ? printed(call.self) : shown(call.self);
    });
    library
        .addClass("int", "static const int MAX = 0x7FFFFFFF; static const int MIN = 0x80000000; static const int "
                         "INVALID_INDEX = -1;")
        .add("string ToString(int len = -1, bool hex = false, string prefix = \"\")",
             [](NativeCall& call) {
                 const std::string digits = call[1].toBool()
                                                ? fmt::format("{:X}", static_cast<std::uint32_t>(call.self.toInt()))
                                                : printed(call.self);
                 return call[2].text() + withZeros(call, digits, call[0].toInt());
             })
        .add("string AsciiToString()",
             [](NativeCall& call) { return std::string(1, static_cast<char>(call.self.toInt())); })
        .add("int Sign()", sign);
    library.addClass("float", "static const float MAX = 3.4028234e38; static const float INFINITY = 1e38 * 1e38;")
        .add("string ToString(int len = -1, int lenDec = -1)",
             [](NativeCall& call) {
                 const std::int32_t decimals = std::min(call[1].toInt(), 50);
                 return withZeros(call,
                                  decimals < 0 || std::isnan(call.self.toFloat())
                                      ? printed(call.self)
                                      : fmt::format("{:.{}f}", call.self.toFloat(), decimals),
                                  call[0].toInt());
             })
        .add("static bool AlmostEqual(float a, float b, float epsilon = 0.0001)",
             [](NativeCall& call) { return std::abs(call[0].toFloat() - call[1].toFloat()) <= call[2].toFloat(); })
        .add("int Sign()", sign);
    library.declare("enum LogLevel { SPAM, VERBOSE, DEBUG, NORMAL, WARNING, ERROR, FATAL }");
    library.functions()
        .addForUnknowns("void Print(void var, LogLevel level = LogLevel.NORMAL)",
                        [](NativeCall& call) { call.interpreter.host().onPrint(printed(call[0])); })
        .addForUnknowns("void PrintFormat(string fmt)",
                        [](NativeCall& call) { call.interpreter.host().onPrint(formatted(call)); });
}

} // namespace walkerscope::enforce
