#include "app/window/shell/Layouts.h"

#include "app/window/shell/MainWindow.h"
#include "inspector/views/controls/FormDialog.h"
#include "inspector/views/controls/Style.h"

#include <QMenu>

namespace walkerscope::ui {

using Shelf = Preferences::Shelf;

Layouts::Layouts(MainWindow& window, QMenu* menu)
    : QObject(&window), m_window(window), m_session(window.model().session), m_preferences(window.model().preferences),
      m_menu(menu)
{
    m_session.onChange(Session::NewRecording, this, [this] {
        remember();
        m_file.clear();
    });
    m_session.onChange(Session::Plots | Session::Picture, this,
                       [this] { m_view = {.camera = m_session.view().camera, .plots = m_session.view().plots}; });
    connect(&window.model().sources, &SourceOpener::opened, this, &Layouts::open);
    list();
}

Preferences::Layout Layouts::currentLayout(const QString& name) const
{
    return {name, QByteArray::fromStdString(toJson(m_view)), m_window.saveState(Preferences::formatVersion)};
}

void Layouts::remember()
{
    if (!m_file.isEmpty())
        m_preferences.keepLayout(Shelf::Files, currentLayout(m_file));
}

void Layouts::open()
{
    const Source& source = m_session.source();
    if (source.link || source.file.empty())
        return;
    // Logs are imported into a new file each time, so their layout is stored by title.
    std::error_code ignored;
    m_file = source.file.parent_path() == m_window.model().sources.cache()
                 ? "title:" + qs(m_session.header().title)
                 : qs(absolute(source.file, ignored).lexically_normal().string());
    const std::vector<Preferences::Layout> kept = m_preferences.layouts(Shelf::Files);
    if (const auto own = std::ranges::find(kept, m_file, &Preferences::Layout::name); own != kept.end())
        apply(*own);
}

void Layouts::apply(const Preferences::Layout& layout)
try {
    const ViewState kept = viewFromJson(layout.view.toStdString());
    const Recording& recording = m_session.recording();
    m_session.edit(Session::Plots | Session::Picture, [&](ViewState& view) {
        view.camera = kept.camera;
        view.plots = kept.plots;
        for (Plot& plot : view.plots) {
            if (!plot.entity.empty() && !recording.findEntity(plot.entity))
                plot.entity = recording.entityName(m_session.entity());
        }
    });
    if (layout.docks != m_window.saveState(Preferences::formatVersion))
        m_window.restorePanels(layout.docks);
} catch (const Error& error) {
    m_session.notices().complain(qformat("The saved layout cannot be read: {}", error.what()));
}

void Layouts::list()
{
    // The menu is rebuilt later, since one of its own actions may be the caller.
    const auto change = [this](const Preferences::Layout& layout) {
        m_preferences.keepLayout(Shelf::Named, layout);
        QMetaObject::invokeMethod(this, &Layouts::list, Qt::QueuedConnection);
    };
    const auto save = [this, change](const QString& name) {
        if (name.isEmpty())
            throw Error("Give the layout a name.");
        change(currentLayout(name));
    };
    m_menu->clear();
    qDeleteAll(m_menu->findChildren<QMenu*>());
    m_menu->addAction("Save this layout…", this, [this, save] {
        ask({"Save this layout", "Its plots, camera and panels can then be put on any recording.", "", "Save", save},
            &m_window);
    });
    const std::vector<Preferences::Layout> named = m_preferences.layouts(Shelf::Named);
    if (named.empty())
        return;
    m_menu->addSeparator();
    for (const Preferences::Layout& layout : named)
        m_menu->addAction(withoutMnemonic(layout.name), this, [this, layout] { apply(layout); });
    // This submenu is last, so that the palette offers a layout before it offers to forget it.
    m_menu->addSeparator();
    QMenu* forget = m_menu->addMenu("Forget");
    for (const Preferences::Layout& layout : named)
        forget->addAction(withoutMnemonic(layout.name), this, [change, name = layout.name] { change({name}); });
}

} // namespace walkerscope::ui
