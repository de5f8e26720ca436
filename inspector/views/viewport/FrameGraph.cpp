#include "inspector/views/viewport/FrameGraph.h"

#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QViewport>

namespace walkerscope::ui {

using namespace Qt3DRender;

FrameGraph::FrameGraph(Qt3DCore::QEntity* root, QObject* surface)
    : m_surface(new QRenderSurfaceSelector(root)), m_target(new QRenderTargetSelector(m_surface)),
      m_clear(new QClearBuffers(m_target))
{
    m_surface->setSurface(surface);
    for (Target& target : m_targets) {
        target.node = new QRenderTarget(root);
        for (std::size_t i = 0; i < target.textures.size(); ++i) {
            QAbstractTexture*& texture = target.textures[i];
            if (&target == &m_targets.front()) {
                texture = new QTexture2D(target.node);
            } else {
                texture = new QTexture2DMultisample(target.node);
                texture->setSamples(4);
            }
            texture->setFormat(i == 0 ? QAbstractTexture::RGBA8_UNorm : QAbstractTexture::D24);
            auto* output = new QRenderTargetOutput(target.node);
            output->setAttachmentPoint(i == 0 ? QRenderTargetOutput::Color0 : QRenderTargetOutput::Depth);
            output->setTexture(texture);
            target.node->addOutput(output);
        }
    }
    m_target->setTarget(m_targets.front().node);

    m_clear->setBuffers(QClearBuffers::ColorDepthBuffer);
    new QNoDraw(m_clear);
    m_gate = new QNoDraw(new QViewport(m_target));
    for (QLayer*& layer : m_layers) {
        layer = new QLayer(root);
        (new QLayerFilter(m_gate))->addLayer(layer);
    }
    m_capture = new QRenderCapture(m_target);
    new QNoDraw(m_capture);

    auto* settings = new QRenderSettings(root);
    settings->setActiveFrameGraph(m_surface);
    root->addComponent(settings);
}

QImage FrameGraph::capture(Qt3DCore::QAspectEngine& engine, QSize size, bool multisampled, const QColor& background)
{
    const Target& target = m_targets[multisampled ? 1 : 0];
    for (QAbstractTexture* texture : target.textures)
        texture->setSize(size.width(), size.height());
    m_target->setTarget(target.node);
    m_surface->setExternalRenderTargetSize(size);
    m_clear->setClearColor(background);

    const std::unique_ptr<QRenderCaptureReply> reply(m_capture->requestCapture());
    m_gate->setEnabled(false);
    engine.processFrame();
    // The following frames only deliver the captured image, so they need not draw the scene again.
    m_gate->setEnabled(true);
    for (int frame = 0; frame < 10 && !reply->isComplete(); ++frame)
        engine.processFrame();
    return reply->image();
}

} // namespace walkerscope::ui
