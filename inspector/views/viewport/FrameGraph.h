#pragma once

#include "inspector/views/viewport/ShapeBatch.h"

#include <QImage>

#include <array>

namespace Qt3DCore {
class QAspectEngine;
}

namespace Qt3DRender {
class QAbstractTexture;
class QClearBuffers;
class QNoDraw;
class QRenderCapture;
class QRenderSurfaceSelector;
class QRenderTarget;
class QRenderTargetSelector;
} // namespace Qt3DRender

namespace walkerscope::ui {

/// Draws the layers in their order into a texture, and reads it back. Its nodes belong to the root entity.
class FrameGraph {
public:
    enum Pass { Opaque, Backdrop, Shadows, Clear, Bubbles, PassCount };

    FrameGraph(Qt3DCore::QEntity* root, QObject* surface);

    Qt3DRender::QLayer* layer(Pass pass) const { return m_layers[pass]; }
    /// Renders one image of `size` device pixels. Returns a null image on failure.
    QImage capture(Qt3DCore::QAspectEngine& engine, QSize size, bool multisampled, const QColor& background);

private:
    struct Target {
        Qt3DRender::QRenderTarget* node = nullptr;
        std::array<Qt3DRender::QAbstractTexture*, 2> textures{};
    };

    std::array<Qt3DRender::QLayer*, PassCount> m_layers{};
    std::array<Target, 2> m_targets; ///< The render targets without and with multisampling.
    Qt3DRender::QRenderSurfaceSelector* m_surface;
    Qt3DRender::QRenderTargetSelector* m_target;
    Qt3DRender::QClearBuffers* m_clear;
    Qt3DRender::QNoDraw* m_gate; ///< Blocks drawing between captures.
    Qt3DRender::QRenderCapture* m_capture;
};

} // namespace walkerscope::ui
