#include "inspector/walker/cards/SpeedByPayload.h"

#include "inspector/views/cards/Chart.h"
#include "inspector/walker/WalkerLooks.h"

namespace walkerscope::ui {
namespace {

/// The tuning of the rule for top speed, in km/h and tonnes.
struct SpeedRule {
    explicit SpeedRule(const Header& header)
        : base(header.tuningNumber("loadout.base_speed")),
          perTonne(header.tuningNumber("loadout.speed_per_tonne").value_or(1)),
          least(header.tuningNumber("loadout.least_speed").value_or(0)),
          heavy(header.tuningNumber("loadout.heavy_payload")), heavyFactor(header.tuningNumber("loadout.heavy_factor"))
    {
    }

    bool isOverloaded(double payload) const { return heavy && heavyFactor && payload > *heavy; }
    double speedAt(double payload) const
    {
        return std::max<double>(least, *base - perTonne * payload) * (isOverloaded(payload) ? *heavyFactor : 1);
    }
    /// Returns the payload at the end of a scale that has the overload step and this payload.
    double scaleFor(std::optional<float> payload) const
    {
        Extent tonnes{0, 1};
        tonnes.include(1.5 * heavy.value_or(20));
        tonnes.include(1.05 * payload.value_or(0));
        return tonnes.high;
    }

    std::optional<float> base;
    float perTonne;
    float least;
    std::optional<float> heavy;
    std::optional<float> heavyFactor;
};

/// Draws a dot with its words to the lower left, where the falling curve leaves room, or else above.
void markSpeed(Canvas& canvas, const Chart& chart, QPointF point, const QString& words, const QColor& colour)
{
    canvas.dot(point, 4, colour);
    const QRectF& plot = chart.plot();
    const qreal width = canvas.widthOf(words) + 1;
    const qreal left = std::max(plot.left() + 2, std::min(point.x() - width + 2, plot.right() - width));
    for (const qreal top : {point.y() + 7, point.y() - 20}) {
        if (top >= plot.top() - 4 && top + 13 <= plot.bottom() && canvas.label({left, top, width, 13}, words, {colour}))
            break;
    }
}

void drawSpeedChart(Canvas& canvas, QRectF area, const InstrumentData& data)
{
    const Theme& theme = canvas.theme();
    const SpeedRule rule(data.header());
    const QRectF heading = drawHeading(canvas, area, "Top speed by payload");
    const auto payload = data.state().get(fields::loadout::payload);
    const auto topSpeed = data.state().get(fields::loadout::topSpeed);
    if (!rule.base) {
        drawPayloadSum(canvas, takeTop(area, 45), data);
        return drawMissing(canvas, area, "the tuning value loadout.base_speed for the curve");
    }
    const bool isKnown = payload && topSpeed;
    canvas.label(heading, "km/h", {theme.muted, Theme::Font::Small, Qt::AlignRight});
    if (!isKnown)
        drawMissing(canvas, takeBottom(area, 2 * Canvas::lineHeight),
                    "the fields loadout.payload and loadout.topSpeed");
    const auto velocity = data.state().get(fields::body::velocity);
    constexpr double kmhPerMetrePerSecond = 3.6;
    const double speed = velocity ? kmhPerMetrePerSecond * velocity->horizontal().length() : NAN;
    Extent speeds{0, 1};
    for (const double shown : {rule.speedAt(0), speed, static_cast<double>(topSpeed.value_or(0))})
        speeds.include(shown);
    const double most = rule.scaleFor(payload);
    constexpr qreal gutter = 28;
    const QRectF scale = takeBottom(area, 16);
    const Chart chart(canvas, area.adjusted(gutter, 6, -4, -2), speeds, {0, most});
    chart.drawGrid(gutter);
    chart.drawScale(scale, "t");

    constexpr int steps = 60;
    const double step = rule.isOverloaded(most) ? *rule.heavy : most;
    QPolygonF points;
    for (int index = 0; index <= steps; ++index)
        points.append({step * index / steps, rule.speedAt(std::min(step, step * index / steps))});
    for (int index = 0; step < most && index <= steps; ++index) {
        const double tonnes = std::lerp(std::nextafter(step, most), most, static_cast<double>(index) / steps);
        points.append({tonnes, rule.speedAt(tonnes)});
    }
    const QRectF overload(QPointF(chart.xOf(step), chart.plot().top()), chart.plot().bottomRight());
    canvas.box(overload, withAlpha(walkerColours(theme).passed, 0.12F), 0);
    chart.drawCurve(points, theme.accent, 1.7);
    constexpr double allowedShare = 1.01;
    if (isKnown && speed > allowedShare * *topSpeed + 0.1) {
        canvas.line(chart.pointOf(*payload, *topSpeed), chart.pointOf(*payload, speed), theme.warning, 1, Qt::DashLine);
        markSpeed(canvas, chart, chart.pointOf(*payload, speed), qformat("moves at {} km/h", shortNumber(speed)),
                  theme.warning);
    }
    if (isKnown)
        markSpeed(canvas, chart, chart.pointOf(*payload, *topSpeed),
                  qformat("{} t, {} km/h", shortNumber(payload), shortNumber(topSpeed)), theme.text);
    const std::string factor = shortNumber(rule.heavyFactor, 2);
    for (const QString& words : {qformat("overloaded: × {}", factor), qformat("× {}", factor)}) {
        if (canvas.label({overload.topLeft(), QSizeF(overload.width(), 15)}, words,
                         {walkerColours(theme).passed, Theme::Font::Small, Qt::AlignHCenter}))
            break;
    }
}

} // namespace

Block speedByPayload(const InstrumentData& data)
{
    return {{205, 100}, {1, 1}, [&data](Canvas& canvas, QRectF area) { drawSpeedChart(canvas, area, data); }};
}

void drawPayloadSum(Canvas& canvas, QRectF area, const InstrumentData& data)
{
    const Theme& theme = canvas.theme();
    const SpeedRule rule(data.header());
    const auto payload = data.state().get(fields::loadout::payload);
    const auto topSpeed = data.state().get(fields::loadout::topSpeed);
    const QRectF last = takeBottom(area, 17);
    if (payload && area.height() >= 24) {
        const QRectF bar = takeTop(area, 12).adjusted(0, 4, 0, -2);
        const double most = rule.scaleFor(payload);
        canvas.gauge(bar, *payload / most, theme.accent);
        canvas.text(area, qformat("{} t payload", shortNumber(payload, 2)), {theme.muted});
        if (rule.heavy) {
            const qreal x = bar.left() + bar.width() * withinOne(*rule.heavy / most);
            canvas.line({x, bar.top() - 3}, {x, bar.bottom() + 3}, theme.text, 1.5);
            canvas.label({x - 8, area.top(), bar.right() - x, area.height()}, qs(shortNumber(rule.heavy)) + " t",
                         {theme.muted});
        }
    }
    if (!topSpeed)
        return drawMissing(canvas, last, "the field loadout.topSpeed");
    const QString speed = qs(shortNumber(topSpeed, 3)) + " km/h";
    std::string sum;
    if (rule.base && payload) {
        const bool floored = *rule.base - rule.perTonne * *payload < rule.least;
        sum = fmt::format("{} − {}{}", shortNumber(rule.base, 2),
                          rule.perTonne == 1 ? "" : shortNumber(rule.perTonne, 2) + " × ", shortNumber(payload, 2));
        if (floored)
            sum = fmt::format("max({}, {})", shortNumber(rule.least, 2), sum);
        if (rule.isOverloaded(*payload))
            sum = fmt::format("{} × {}", floored ? sum : '(' + sum + ')', shortNumber(rule.heavyFactor, 2));
    }
    canvas.firstFitting(last, {(sum.empty() ? "top speed " : qs(sum) + " = ") + speed, speed},
                        {theme.text, Theme::Font::Body});
    canvas.hotspot({last, "Top speed under this payload"});
}

} // namespace walkerscope::ui
