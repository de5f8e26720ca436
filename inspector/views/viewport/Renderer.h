#pragma once

#include "inspector/model/scene/Scene.h"

#include <QImage>

#include <memory>

namespace walkerscope::ui {

/// Renders a scene to an image, offscreen. Nothing else in the project uses Qt 3D. It must be created and destroyed
/// while the QGuiApplication exists.
class Renderer {
public:
    enum class Quality { Fast, Smooth };

    /// Sets up OpenGL. Call it before the QGuiApplication is created.
    static void prepare();

    Renderer();
    ~Renderer();

    /// Returns why rendering is unavailable; empty if it works.
    const QString& problem() const { return m_problem; }
    /// Whether rendering runs on the CPU, where antialiasing is slow.
    bool isSoftware() const { return m_software; }
    /// Renders the scene. `ratio` is the device pixel ratio. Returns a null image if rendering is unavailable.
    QImage render(const Scene& scene, qreal ratio, Quality quality);

private:
    class Engine;

    QString m_problem;
    bool m_software = false;
    std::unique_ptr<Engine> m_engine;
};

} // namespace walkerscope::ui
