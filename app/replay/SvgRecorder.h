#pragma once

#include <QColor>
#include <QPaintDevice>

#include <functional>
#include <memory>

namespace walkerscope::replay {

/// A paint device that turns each call of a QPainter into one piece of SVG. Equal calls give equal pieces, so that a
/// replay stores only what changes. It takes shapes, text and clipping; a gradient is drawn in its mean colour, and
/// pixmaps are left out.
class SvgRecorder : public QPaintDevice {
public:
    /// Returns the CSS for a colour, without its alpha.
    using ColourNamer = std::function<std::string(const QColor&)>;

    SvgRecorder(QSize size, ColourNamer nameOf);
    ~SvgRecorder() override;

    /// Returns the pieces that were painted since the last call.
    std::vector<std::string> takePieces();
    QPaintEngine* paintEngine() const override;

protected:
    int metric(PaintDeviceMetric metric) const override;

private:
    class Engine;

    QSize m_size;
    std::unique_ptr<Engine> m_engine;
};

} // namespace walkerscope::replay
