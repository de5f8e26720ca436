#include "inspector/analysis/text/NumberText.h"

#include "protocol/model/ValueConversion.h"

#include <fmt/format.h>

namespace walkerscope::analysis {

std::string formatNumber(double number, int decimals)
{
    if (!std::isfinite(number) || std::abs(number) >= 1e15)
        return toText(number);
    std::string text = fmt::format("{:.{}f}", std::abs(number), decimals);
    if (decimals > 0) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.'))
            text.pop_back();
    }
    for (auto index = static_cast<int>(std::min(text.find('.'), text.size())) - 3; index > 0; index -= 3)
        text.insert(index, 1, ',');
    return number < 0 && text != "0" ? '-' + text : text;
}

std::string formatNumber(const Value& value)
{
    const FieldType type = typeOf(value);
    if (type != FieldType::Single && type != FieldType::Real)
        return toText(value);
    const double number = toAxis(bitsOf(value), type);
    return std::isfinite(number) ? fmt::format("{:.6g}", number + 0.0) : toText(value);
}

std::string formatVector(double x, double y, double z, int decimals)
{
    const auto plain = [decimals](double part) {
        std::string digits = formatNumber(part, decimals);
        std::erase(digits, ',');
        return digits;
    };
    return fmt::format("({}, {}, {})", plain(x), plain(y), plain(z));
}

std::string seconds(Tick ticks, int tickRate)
{
    return formatNumber(static_cast<double>(ticks) / tickRate) + " s";
}

std::string delay(Tick ticks, int tickRate)
{
    return (ticks < 0 ? "" : "+") + formatNumber(static_cast<double>(ticks) * 1000 / tickRate, 0) + " ms";
}

std::string counted(std::int64_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", formatNumber(static_cast<double>(count)), noun, count == 1 ? "" : "s");
}

} // namespace walkerscope::analysis
