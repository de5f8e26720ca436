#include "app/window/menus/Menus.h"

#include "app/runs/Build.h"
#include "app/window/shell/MainWindow.h"
#include "inspector/model/DiskCache.h"
#include "inspector/model/ListedFields.h"
#include "inspector/views/KindViews.h"
#include "inspector/views/controls/CommandPalette.h"
#include "inspector/views/controls/Style.h"
#include "sim/scenario/BuiltIns.h"

#include <QGridLayout>
#include <QMenuBar>
#include <QMessageBox>

namespace walkerscope::ui {

namespace {

QMenu* submenuOf(QMenu* menu, const QString& title)
{
    for (const QAction* action : menu->actions()) {
        if (action->menu() && action->text() == title)
            return action->menu();
    }
    return menu->addMenu(title);
}

QString keysOf(const QAction* action)
{
    return action->shortcut().toString(QKeySequence::NativeText);
}

void collect(const QList<QAction*>& actions, const QString& path, std::vector<CommandPalette::Entry>& entries)
{
    for (QAction* action : actions) {
        const QString name = path + action->iconText().section('\t', 0, 0);
        if (action->menu())
            collect(action->menu()->actions(), name + " › ", entries);
        else if (!action->isSeparator() && action->isEnabled())
            entries.push_back({name, keysOf(action), [action] { action->trigger(); }});
    }
}

constexpr std::pair<const char*, const char*> otherControls[] = {
    {"Orbit", "Drag"},
    {"Pan", "Right or Shift+drag"},
    {"Zoom the viewport", "Wheel"},
    {"Zoom the timeline", "Ctrl+wheel"},
    {"Pan the timeline", "Middle drag"},
    {"Choose a range", "Shift+drag"},
    {"Plot a field of the State panel", "Double click"},
    {"Go to the line that wrote a value", "Click it"},
    {"Fill the window with a plot or card", "Double click"}};

} // namespace

Menus::Menus(MainWindow& window) : QObject(&window), m_window(window), m_viewportMenu(new QMenu(&window))
{
    QMenuBar* bar = window.menuBar();
    QMenu* file = bar->addMenu("&File");
    fill(file, fileItems(window));
    m_recent = new QMenu("Recent", file);
    auto* examples = new QMenu("Examples", file);
    file->insertMenu(file->actions()[1], m_recent);
    file->insertMenu(file->actions()[2], examples);
    addExamples(examples);
    connect(m_recent, &QMenu::aboutToShow, this, &Menus::listRecent);
    m_missions = new QMenu("Missions", file);
    file->insertMenu(examples->menuAction(), m_missions);
    connect(&window.model().sources, &SourceOpener::opened, this, &Menus::listMissions);
    listMissions();

    QMenu* view = bar->addMenu("&View");
    fill(view, viewportItems(window));
    m_layers = submenuOf(view, "Layers");
    m_viewportMenu->addActions(view->actions());
    view->addSeparator();
    m_panels = view->addMenu("Panels");
    m_layouts = view->addMenu("Layouts");
    fill(view, windowItems(window));
    fill(bar->addMenu("&Playback"), playbackItems(window));
    fill(bar->addMenu("&Analyse"), analysisItems(window));
    fill(bar->addMenu("&Live"), liveItems(window));
    fill(bar->addMenu("&Scripts"), scriptItems(window));
    fill(bar->addMenu("&Help"), {{"palette", "Command palette…", "Ctrl+P", [this] { openPalette(); }},
                                 {"keys", "Keys", "F1", [this] { showKeys(); }},
                                 {"about", "About Walkerscope", "", [this] { showAbout(); }}});

    window.model().session.onChange(Session::Everything & ~Session::Playhead & ~Session::Growth, this,
                                    [this] { refresh(); });
    connect(&window.model().scripts, &ScriptModel::changed, this, &Menus::refresh, Qt::QueuedConnection);
    refresh();
}

void Menus::fill(QMenu* menu, const MenuItems& items)
{
    for (const MenuItem& item : items) {
        if (!item.name) {
            menu->addSeparator();
            continue;
        }
        auto* action = new QAction(item.text.section('/', -1), this);
        action->setObjectName(item.name);
        action->setShortcut(QKeySequence(item.keys));
        action->setCheckable(item.isChecked != nullptr);
        connect(action, &QAction::triggered, this, [this, run = item.run] {
            try {
                run();
            } catch (const Error& error) {
                m_window.model().session.notices().complain(qs(error.what()));
            }
            refresh();
        });
        (item.text.contains('/') ? submenuOf(menu, item.text.section('/', 0, 0)) : menu)->addAction(action);
        m_items.emplace_back(action, item);
    }
}

void Menus::listShapeLayers()
{
    Session& session = m_window.model().session;
    const std::vector<std::string>& layers = session.recording().index().layers;
    const auto keyOf = [](const std::string& layer) { return std::string(shapeLayerPrefix) + layer; };
    if (std::exchange(m_shapeLayers, layers) != layers) {
        qDeleteAll(std::exchange(m_shapeLayerActions, {}));
        if (!layers.empty())
            m_shapeLayerActions.push_back(m_layers->addSeparator());
        for (const std::string& layer : layers) {
            m_shapeLayerActions.push_back(
                m_layers->addAction(withoutMnemonic(qs(layer)), this, [&session, key = keyOf(layer)] {
                    session.edit(Session::Picture, [&key](ViewState& view) { view.toggle(key); });
                }));
            m_shapeLayerActions.back()->setCheckable(true);
        }
    }
    for (std::size_t index = 0; index < layers.size(); ++index)
        m_shapeLayerActions[index + 1]->setChecked(!session.view().hidden.contains(keyOf(layers[index])));
}

void Menus::refresh()
{
    listShapeLayers();
    for (const auto& [action, item] : m_items) {
        action->setEnabled(!item.isEnabled || item.isEnabled());
        action->setChecked(item.isChecked && item.isChecked());
    }
}

void Menus::addPanels(const QList<QDockWidget*>& docks)
{
    for (QDockWidget* dock : docks) {
        m_panels->addAction(dock->toggleViewAction());
        connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
    }
}

void Menus::addExamples(QMenu* menu)
{
    menu->setToolTipsVisible(true);
    for (const sim::BuiltInScenario& example : sim::builtInScenarios()) {
        QAction* action = menu->addAction(qs(example.name), this, [this, example] {
            m_window.model().sources.openLater(
                [example] { return readScenarioInput({std::string(example.text), std::string(example.name)}); });
        });
        action->setObjectName("example " + action->text());
        action->setToolTip(plainToolTip(qs(example.summary())));
    }
}

void Menus::listMissions()
{
    RunModel& model = m_window.model();
    m_missions->clear();
    m_missions->menuAction()->setVisible(model.sources.missions().size() > 1);
    if (model.sources.missions().size() <= 1)
        return;
    for (const auto& [file, ticks] : model.sources.missions()) {
        const auto timeOf = [](Tick tick) { return formatTime(tick, Header().tickRate, 0); };
        QAction* action = m_missions->addAction(
            qformat("Mission {}: {} to {}", m_missions->actions().size() + 1, timeOf(ticks.first), timeOf(ticks.last)),
            this, [&model, path = file] { model.sources.openPath(path); });
        action->setCheckable(true);
        action->setChecked(file == model.session.source().file);
    }
}

void Menus::listRecent()
{
    RunModel& model = m_window.model();
    const auto add = [&](const Path& path) {
        if (std::error_code ignored; exists(path, ignored))
            m_recent
                ->addAction(withoutMnemonic(qs(path.filename().string())), this,
                            [&model, path] { model.sources.openPath(path); })
                ->setToolTip(plainToolTip(qs(path.string())));
    };
    m_recent->clear();
    m_recent->setToolTipsVisible(true);
    for (const QString& file : model.preferences.recent()) {
        if (const Path path = file.toStdString(); path.parent_path() != model.sources.cache())
            add(path);
    }
    std::vector<Path> cached = cachedRecordings(model.sources.cache());
    std::erase(cached, model.session.source().file);
    cached.resize(std::min<std::size_t>(cached.size(), Preferences::mostRecent));
    if (!cached.empty()) {
        m_recent->addSeparator();
        m_recent->addAction("Runs that were not saved:")->setEnabled(false);
    }
    std::ranges::for_each(cached, add);
    if (m_recent->isEmpty())
        m_recent->addAction("Nothing yet")->setEnabled(false);
}

void Menus::openPalette()
{
    Session& session = m_window.model().session;
    const Recording& recording = session.recording();
    std::vector<CommandPalette::Entry> entries;
    listRecent();
    collect(m_window.menuBar()->actions(), {}, entries);
    // Choices are stored by name, since another run may begin while the palette is open.
    const auto addChoice = [&](const char* what, std::string ViewState::* member, const std::string& name) {
        entries.push_back({qformat("{} › {}", what, name), {}, [&session, member, name] {
                               session.edit(Session::Selection, [&](ViewState& view) { view.*member = name; });
                           }});
    };
    for (const EntityInfo& entity : recording.entities()) {
        if (entity.kind.empty() || entity.ticks.contains(session.playhead()))
            addChoice(entity.kind.empty() ? "Walker" : entity.kind.c_str(), &ViewState::entity, entity.name);
    }
    for (const MachineId machine : recording.machineOrder())
        addChoice("Machine", &ViewState::machine, recording.machines()[machine].name);
    for (const Bookmark& bookmark : session.view().bookmarks)
        entries.push_back({"Bookmark › " + qs(bookmark.note), session.timeOf(bookmark.tick),
                           [&session, tick = bookmark.tick] { session.seek(tick); }});
    for (FieldId id = 0; id < recording.fields().size() && session.machine() >= 0; ++id) {
        const FieldInfo& field = recording.fields()[id];
        const Plot plot{field.scope == FieldScope::Machine ? "" : recording.entityName(session.entity()), field.name};
        if (isListed(field))
            entries.push_back({"Plot › " + qs(field.name), {}, [&session, plot] { session.addPlot(plot); }});
    }
    (new CommandPalette(std::move(entries), "A command, a walker, a machine, or \"plot\" and a field", &m_window))
        ->show();
}

void Menus::showKeys()
{
    std::vector<std::pair<QString, QString>> lines;
    for (const auto& [action, item] : m_items) {
        if (!action->shortcut().isEmpty())
            lines.emplace_back(action->text().remove("…"), keysOf(action));
    }
    const auto& driving = KindViewTable::ofDefaultKind().controls.keys;
    lines.insert(lines.end(), driving.begin(), driving.end());
    lines.insert(lines.end(), std::begin(otherControls), std::end(otherControls));
    auto* dialog = new QDialog(&m_window);
    dialog->setObjectName("keysDialog");
    dialog->setWindowTitle("Keys");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* grid = new QGridLayout(dialog);
    grid->setContentsMargins(18, 14, 18, 14);
    grid->setHorizontalSpacing(18);
    const int rows = static_cast<int>(lines.size() + 2) / 3;
    for (int i = 0; i < std::ssize(lines); ++i) {
        grid->addWidget(plainLabel(lines[i].second, "title"), i % rows, i / rows * 2, Qt::AlignRight);
        grid->addWidget(plainLabel(lines[i].first, "muted"), i % rows, i / rows * 2 + 1);
    }
    dialog->show();
}

void Menus::showAbout()
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, "About Walkerscope",
                                qformat("Walkerscope {}\n\nA debugger and replay inspector for multiplayer "
                                        "walkers.\nMIT licence. Built with Qt {}.",
                                        buildName(), qVersion()),
                                QMessageBox::Close, &m_window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace walkerscope::ui
