#pragma once

#include "inspector/model/scene/Scene.h"

#include <QImage>

#include <memory>

namespace walkerscope::ui {

/// Turns a scene into an image, offscreen. Nothing else in the project knows Qt 3D.
/// It must be made and destroyed while the QGuiApplication lives.
class Renderer {
public:
    enum class Quality { Fast, Smooth };

    /// To be called before the QGuiApplication is made.
    static void prepare();

    Renderer();
    ~Renderer();

    /// Why it cannot draw; empty if it can.
    const QString& problem() const { return m_problem; }
    /// Whether the processor does the drawing, so that smooth edges cost.
    bool isSoftware() const { return m_software; }
    /// `ratio` is device pixels to a logical one. Null if it cannot draw.
    QImage render(const Scene& scene, qreal ratio, Quality quality);

private:
    class Engine;

    QString m_problem;
    bool m_software = false;
    std::unique_ptr<Engine> m_engine;
};

} // namespace walkerscope::ui
