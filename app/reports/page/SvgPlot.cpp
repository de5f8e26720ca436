#include "app/reports/page/SvgPlot.h"

#include "app/reports/Escaping.h"
#include "app/reports/page/Markup.h"
#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/TimeText.h"
#include "recordings/store/Queries.h"

#include <fmt/format.h>

namespace walkerscope {
namespace {

// The curves are drawn in a box of this size, which is stretched to the page's width. The labels keep their size.
constexpr double width = 800;
constexpr double height = 100;

/// Returns 1, 2 or 5 times a power of ten, which divides the span into at most `most` steps.
double roundStep(double span, int most)
{
    const double power = std::pow(10, std::floor(std::log10(span / most)));
    for (const double factor : {1, 2, 5}) {
        if (span / (power * factor) <= most)
            return power * factor;
    }
    return power * 10;
}

/// Returns how many decimals the time labels need when they are this many seconds apart.
int decimalsForTimeStep(double seconds)
{
    if (seconds >= 1)
        return 0;
    return seconds >= 0.1 ? 1 : 2;
}

class Plot {
public:
    Plot(const Recording& recording, const PlotSubject& subject)
        : m_recording(recording), m_subject(subject), m_field(recording.fields()[subject.field])
    {
        const Tick resolution = 1 + subject.ticks.length() / static_cast<Tick>(width);
        const EntityId entity = m_field.scope == FieldScope::Machine ? noEntity : subject.entity;
        for (const MachineId machine : recording.machineOrder()) {
            m_curves.push_back(
                {machine, readStretches(recording, {machine, entity, subject.field}, subject.ticks, resolution)});
            for (const auto& [ticks, summary] : m_curves.back().stretches) {
                m_known = m_known || summary.has(Summary::hasValues | Summary::hasNonFinite);
                if (summary.has(Summary::hasValues))
                    include(summary);
            }
        }
        if (m_low > m_high)
            m_low = m_high = 0;
    }

    std::string svg() const
    {
        if (!m_known)
            return {};
        std::string curves;
        for (std::size_t index = 0; index < m_curves.size(); ++index)
            curves += draw(m_curves[index], machineClass(index));
        return fmt::format("<svg role=\"img\" aria-label=\"{}\">{}{}<svg viewBox=\"0 0 {} {}\" "
                           "preserveAspectRatio=\"none\">{}</svg></svg>",
                           escapeMarkup(m_field.name), valueAxis(), timeAxis(), width, height, curves);
    }

private:
    struct Curve {
        MachineId machine;
        std::vector<Stretch> stretches;
    };

    void include(const Summary& summary)
    {
        // Keeps the difference of the two bounds finite.
        constexpr double largest = 1e300;
        m_low = std::min(m_low, std::clamp(toAxis(summary.min, m_field.type), -largest, largest));
        m_high = std::max(m_high, std::clamp(toAxis(summary.max, m_field.type), -largest, largest));
    }

    bool isFlat() const { return !(m_high - m_low > 1e-9 * std::max(1.0, std::abs(m_high))); }
    double xOf(Tick tick) const
    {
        return width * static_cast<double>(tick - m_subject.ticks.first) /
               static_cast<double>(m_subject.ticks.length());
    }
    double yOf(double value) const
    {
        return height - height * (isFlat() ? 0.5 : std::clamp((value - m_low) / (m_high - m_low), 0.0, 1.0));
    }

    std::string labelOf(double value) const
    {
        if (m_field.type == FieldType::Bool)
            return value != 0 ? "true" : "false";
        if (value >= 0 && value < static_cast<double>(m_field.enumerants.size()))
            return m_field.enumerants[static_cast<std::size_t>(value)];
        return m_field.type == FieldType::Integer && std::abs(value) < 1e9 ? analysis::formatNumber(value)
                                                                           : analysis::formatNumber(Value(value));
    }

    std::string valueAxis() const
    {
        const auto line = [this](double value) {
            return fmt::format("<line class=\"grid\" x2=\"100%\" y1=\"{0:.1f}%\" y2=\"{0:.1f}%\"/>"
                               "<text x=\"-8\" y=\"{0:.1f}%\" dy=\"4\" text-anchor=\"end\">{1}</text>",
                               100 * yOf(value) / height, escapeMarkup(labelOf(value)));
        };
        if (isFlat())
            return line(m_low);
        const bool whole = m_field.type != FieldType::Single && m_field.type != FieldType::Real;
        const double step = std::max(roundStep(m_high - m_low, 5), whole ? 1.0 : 0.0);
        std::string lines;
        for (std::int64_t i = std::ceil(m_low / step); i * step <= m_high + step * 1e-3; ++i)
            lines += line(i * step);
        return lines;
    }

    std::string timeAxis() const
    {
        const int rate = m_recording.header().tickRate;
        const double seconds = roundStep(static_cast<double>(m_subject.ticks.length()) / rate, 5);
        const Tick step = std::max<Tick>(1, std::llround(seconds * rate));
        const int decimals = decimalsForTimeStep(seconds);
        std::string labels;
        for (Tick tick = (m_subject.ticks.first + step - 1) / step * step; tick <= m_subject.ticks.last; tick += step)
            labels += fmt::format("<text x=\"{:.1f}%\" y=\"100%\" dy=\"18\" text-anchor=\"middle\">{}</text>",
                                  percentAlong(m_subject.ticks, tick), formatTime(tick, rate, decimals));
        return labels;
    }

    /// Draws one machine's curve. A value holds until the next. The line breaks at a gap and at an unknown value, and a
    /// band marks a NaN.
    std::string draw(const Curve& curve, const std::string& style) const
    {
        std::string path;
        std::string bands;
        std::optional<Tick> drawnUntil;
        double level = 0;
        for (const auto& [ticks, summary] : curve.stretches) {
            const double x = xOf(ticks.first);
            if (summary.has(Summary::hasNonFinite))
                bands += fmt::format("M{:.1f} {}H{:.1f}V{}H{:.1f}Z", x, 0, xOf(ticks.last + 1) + 1, height, x);
            if (!summary.has(Summary::hasValues)) {
                drawnUntil.reset();
                continue;
            }
            double from = yOf(toAxis(summary.min, m_field.type));
            double to = yOf(toAxis(summary.max, m_field.type));
            if (std::abs(to - level) < std::abs(from - level))
                std::swap(from, to);
            const bool joins = drawnUntil && !m_recording.hasGap(curve.machine, {*drawnUntil, ticks.first});
            path += fmt::format(fmt::runtime(joins ? "H{:.1f}V{:.1f}" : "M{:.1f} {:.1f}"), x, from);
            path += fmt::format("{}H{:.1f}", from == to ? "" : fmt::format("V{:.1f}", to), xOf(ticks.last + 1));
            drawnUntil = ticks.last;
            level = to;
        }
        std::string svg;
        if (!bands.empty())
            svg += fmt::format("<path class=\"broken\" d=\"{}\"/>", bands);
        if (!path.empty())
            svg += fmt::format("<path class=\"curve {}\" d=\"{}\"/>", style, path);
        return svg;
    }

    const Recording& m_recording;
    PlotSubject m_subject;
    const FieldInfo& m_field;
    std::vector<Curve> m_curves;
    double m_low = INFINITY;
    double m_high = -INFINITY;
    bool m_known = false;
};

} // namespace

std::string svgPlot(const Recording& recording, const PlotSubject& subject)
{
    return recording.fields()[subject.field].type == FieldType::Text ? "" : Plot(recording, subject).svg();
}

} // namespace walkerscope
