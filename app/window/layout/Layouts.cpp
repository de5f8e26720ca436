#include "app/window/layout/Layouts.h"

#include "inspector/model/KindModel.h"
#include "inspector/views/KindViews.h"
#include "protocol/model/RunTraits.h"

namespace walkerscope::ui {

namespace {

constexpr int keptAspects = Session::Plots | Session::Picture | Session::Marks;

/// Copies the parts of a view that a stored layout has.
void copyKeptParts(const ViewState& from, ViewState& to)
{
    to.camera = from.camera;
    to.plots = from.plots;
    to.pinnedFields = from.pinnedFields;
    to.showsTicks = from.showsTicks;
}

using Shelf = Preferences::Shelf;

/// The panels that belong to one run, and would be empty beside another.
const QStringList panelsOfOneRun{"verify", "hunt", "modHunt", "tests"};

bool hasBodies(const Recording& recording)
{
    const auto isPlaced = [&recording](const EntityInfo& entity) {
        const std::vector<bool> known = recording.fieldsOf(entity.id);
        const FieldId position = fields::body::position[0].id;
        return entity.kind.empty() || (position < known.size() && known[position]);
    };
    // A scripted run has few entities, and one of the first has a body if any does.
    constexpr std::size_t mostLookedAt = 64;
    const auto& entities = recording.entities();
    return std::ranges::any_of(std::span(entities).first(std::min(entities.size(), mostLookedAt)), isPlaced);
}

/// Whether a recording of logs has anything for the viewport. A game that draws shapes does so from its first moments.
bool hasPicture(const Recording& recording)
{
    constexpr std::size_t mostWithoutPicture = 64;
    constexpr Tick shapesWithinSeconds = 30;
    bool hasShapes = !recording.index().layers.empty();
    for (const MachineId machine : recording.machineOrder()) {
        const Tick first = recording.machines()[machine].ticks().first;
        const auto look = [&hasShapes](const Recording::ChunkPtr& chunk) {
            return !(hasShapes = chunk->directory().hasShapes());
        };
        if (!hasShapes && recording.entities().empty())
            recording.walk(
                machine, {.ticks = {first, first + shapesWithinSeconds * recording.header().tickRate}, .visit = look});
    }
    return hasShapes || recording.entities().size() > mostWithoutPicture || hasBodies(recording);
}

} // namespace

Layouts::Layouts(RunModel& model, PanelArea& panels, QStringList instruments, QObject* parent)
    : QObject(parent), m_model(model), m_session(model.session), m_panels(panels), m_instruments(std::move(instruments))
{
    m_session.onChange(Session::NewRecording, this, [this] {
        rememberFile();
        m_file.clear();
        suitRun();
    });
    // A growing log may get its first body at any time.
    m_session.onChange(Session::Growth, this, [this] {
        if (m_suitedFor && !std::get<2>(*m_suitedFor))
            suitRun();
    });
    m_session.onChange(keptAspects, this, [this] { copyKeptParts(m_session.view(), m_view); });
    connect(&model.sources, &SourceOpener::opened, this, &Layouts::openFile);
    connect(&model.scripts, &ScriptModel::changed, this, &Layouts::suitRun);
    connect(&panels, &PanelArea::rearranged, this, [this](const Arrangement& before) {
        m_task.clear();
        m_revealed.removeIf([now = m_panels.arrangement()](const QString& panel) { return !now.has(panel); });
        keepChange(before);
    });
    // A task layout keeps its side panels' widths, and gives new room to the middle.
    connect(&panels, &PanelArea::resized, this, [this] {
        if (!m_task.isEmpty())
            show(m_panels.arrangement());
    });
    suitRun();
}

TaskLayout::Context Layouts::context() const
{
    const Recording& recording = m_session.recording();
    TaskLayout::Context context{.size = m_panels.size(),
                                .hasScripts = m_model.scripts.mod() || traitsOf(m_session.header()).hasSource};
    context.showsReport = m_revealed.contains("verify");
    context.showsOnlyTests = m_revealed.contains("tests") && m_model.scripts.mod();
    context.showsOnlyMod = m_model.scripts.mod().has_value();
    const bool isFromLogs = producerOf(m_session.header()) == Producer::Logs;
    context.hasBodies = isFromLogs ? hasPicture(recording) : !context.hasScripts || hasBodies(recording);
    context.hasLogsScripts = isFromLogs && m_model.scripts.scripts();
    for (const auto& [kind, views] : KindViewTable::all()) {
        for (const Instrument& instrument : views.instruments) {
            if (recording.entityTable().kinds().contains(kindName(kind)) && m_instruments.contains(qs(instrument.name)))
                context.instruments << qs(instrument.name);
        }
    }
    for (const CardDeclaration& card : m_session.header().declarations.cards) {
        if (const QString name = qs(instrumentOf(card));
            m_instruments.contains(name) && !context.instruments.contains(name))
            context.instruments << name;
    }
    return context;
}

Preferences::Task Layouts::shelf() const
{
    return context().hasScripts ? Preferences::Task::Scripts : Preferences::Task::General;
}

QString Layouts::suitedTask() const
{
    if (context().hasScripts)
        return tasks::scripts;
    return m_suggestedTask.isEmpty() ? tasks::overview : m_suggestedTask;
}

void Layouts::suggestTask(const QString& task)
{
    m_suggestedTask = task;
    suitRun();
}

void Layouts::suitRun()
{
    const TaskLayout::Context run = context();
    const std::tuple kind(suitedTask(), run.instruments, run.hasBodies, run.hasScripts, run.hasLogsScripts,
                          run.showsOnlyMod);
    const auto before = std::exchange(m_suitedFor, kind);
    if (before == kind)
        return;
    if (m_isOwn && before && std::get<3>(*before) == run.hasScripts)
        return show(m_panels.arrangement());
    const auto own = readArrangement(m_model.preferences.arrangement(shelf()), m_panels.panelNames());
    m_isOwn = own.has_value();
    show(own.value_or(Arrangement{.task = suitedTask()}));
}

void Layouts::show(Arrangement arrangement)
{
    const TaskLayout::Context run = context();
    // A task layout is made anew for this run and this size. Only the tabs in front are kept.
    std::vector<PlacedPanels> groups;
    if (!arrangement.task.isEmpty()) {
        groups = place(arrangement.docked, {}, 0);
        arrangement = arrangementFor(arrangement.task, run);
    }
    for (const QString& panel : m_revealed)
        addInUsualPlace(arrangement, panel, m_instruments);
    for (const PlacedPanels& group : groups) {
        if (group.front != group.panels.first())
            arrangement.bringToFront(group.front);
    }
    if (run.hasScripts && !m_isOwn)
        addInUsualPlace(arrangement, "source", m_instruments);
    m_panels.arrange(arrangement);
    if (std::exchange(m_task, arrangement.task) != m_task)
        emit changed();
}

void Layouts::reveal(const QString& panel)
{
    if (m_panels.isVisible() && m_panels.dock(panel)->isInFront())
        return m_panels.dock(panel)->raise();
    Arrangement arrangement = m_panels.arrangement();
    if (!arrangement.has(panel)) {
        m_revealed << panel;
        addInUsualPlace(arrangement, panel, m_instruments);
    }
    arrangement.bringToFront(panel);
    show(arrangement);
    m_panels.dock(panel)->raise();
}

void Layouts::change(const std::function<void()>& how)
{
    const Arrangement before = m_panels.arrangement();
    m_isOwn = true;
    how();
    keepChange(before);
}

void Layouts::keepChange(const Arrangement& before)
{
    const auto restoring = [this](const Arrangement& arrangement) {
        return [this, arrangement] {
            m_revealed.removeIf([&arrangement](const QString& panel) { return !arrangement.has(panel); });
            show(arrangement);
            keepAsOwn();
        };
    };
    m_model.undo.record("the change to the layout", restoring(before), restoring(m_panels.arrangement()));
    keepAsOwn();
    emit changed();
}

void Layouts::keepAsOwn()
{
    m_isOwn = true;
    m_model.preferences.setArrangement(shelf(), currentLayout({}).docks);
}

void Layouts::chooseTask(const QString& task)
{
    change([&] {
        m_revealed.removeIf([](const QString& panel) { return !panelsOfOneRun.contains(panel); });
        show({.task = task});
        if (const auto& finding = m_session.focusedFinding())
            emit m_session.instrumentWanted(KindModels::of(finding->entityKind).instrumentFor(finding->check));
    });
}

void Layouts::togglePanel(const QString& panel)
{
    change([&] {
        Arrangement arrangement = m_panels.arrangement();
        arrangement.task.clear();
        m_revealed.removeAll(panel);
        if (arrangement.has(panel))
            arrangement.remove(panel);
        else
            addInUsualPlace(arrangement, panel, m_instruments);
        arrangement.bringToFront(panel);
        show(arrangement);
    });
}

void Layouts::reset()
{
    chooseTask(suitedTask());
    m_isOwn = false;
    m_model.preferences.setArrangement(shelf(), {});
}

Preferences::Layout Layouts::currentLayout(const QString& name)
{
    Arrangement arrangement = m_panels.arrangement();
    for (const QString& panel : panelsOfOneRun)
        arrangement.remove(panel);
    return {name, QByteArray::fromStdString(toJson(m_view)), toBytes(arrangement)};
}

void Layouts::rememberFile()
{
    if (m_file.isEmpty())
        return;
    Preferences::Layout layout = currentLayout(m_file);
    if (!m_isOwn)
        layout.docks.clear();
    m_model.preferences.keepLayout(Shelf::Files, layout);
}

void Layouts::openFile()
{
    const Source& source = m_session.source();
    if (source.link || source.file.empty())
        return;
    // Logs are imported into a new file each time, so their layout is stored by title.
    std::error_code ignored;
    m_file = source.file.parent_path() == m_model.sources.cache()
                 ? "title:" + qs(m_session.header().title)
                 : qs(absolute(source.file, ignored).lexically_normal().string());
    const std::vector<Preferences::Layout> kept = m_model.preferences.layouts(Shelf::Files);
    if (const auto own = std::ranges::find(kept, m_file, &Preferences::Layout::name); own != kept.end()) {
        applyView(own->view);
        if (auto arrangement = readArrangement(own->docks, m_panels.panelNames())) {
            m_isOwn = true;
            if (context().hasScripts)
                addInUsualPlace(*arrangement, "source", m_instruments);
            show(*arrangement);
        }
    }
    // The user's own layout was probably made for runs with bodies.
    if (const TaskLayout::Context run = context(); !run.hasBodies && !run.hasScripts && m_isOwn)
        reveal("events");
    if (source.bundle)
        reveal("verify");
    m_model.undo.clear();
}

void Layouts::apply(const Preferences::Layout& layout)
{
    m_model.undo.beginMacro("the change to the layout");
    applyView(layout.view);
    if (const auto arrangement = readArrangement(layout.docks, m_panels.panelNames()))
        change([&] { show(*arrangement); });
    m_model.undo.endMacro();
}

void Layouts::applyView(const QByteArray& view)
try {
    const ViewState kept = viewFromJson(view.toStdString());
    const Recording& recording = m_session.recording();
    m_session.edit(keptAspects, [&](ViewState& shown) {
        copyKeptParts(kept, shown);
        for (Plot& plot : shown.plots) {
            if (!plot.entity.empty() && !recording.findEntity(plot.entity))
                plot.entity = recording.entityName(m_session.entity());
        }
    });
} catch (const Error& error) {
    m_session.notices().complain(qformat("The saved layout cannot be read: {}", error.what()));
}

} // namespace walkerscope::ui
