#include "inspector/views/controls/ContextMenu.h"

#include "inspector/model/NoteEdits.h"
#include "inspector/model/items/EventItems.h"
#include "inspector/model/text/FieldText.h"
#include "inspector/views/controls/FormDialog.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/controls/Style.h"
#include "protocol/model/RunTraits.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {
namespace {

/// Returns the nearest tick, after or before `from`, at which the series took a new value.
std::optional<Tick> nearestChange(const Recording& recording, const Series& series, Tick from, Direction direction)
{
    const bool forward = direction == Direction::Forward;
    const Tick start = forward ? from : from - 1;
    const auto value = recording.valueAt(series, start);
    if (!value)
        return std::nullopt;
    const Bits bits = bitsOf(*value);
    const auto mayDiffer = [bits](const Summary& summary) {
        return summary.has(Summary::hasNonFinite) ||
               (summary.has(Summary::hasValues) && (summary.min != bits || summary.max != bits));
    };
    const TickRange all = recording.ticks();
    const auto other = findTick(recording, series, forward ? TickRange{start, all.last} : TickRange{all.first, start},
                                direction, mayDiffer, [bits](Bits at) { return at != bits; });
    if (!other || forward)
        return other;
    // The value began in the first frame after the last other value. A log's frames may be far apart.
    return findTick(
        recording, series, {*other + 1, start}, Direction::Forward, [](const Summary&) { return true; },
        [bits](Bits at) { return at == bits; });
}

} // namespace

ContextMenu::ContextMenu(Session& session, QWidget* view) : QMenu(view), m_session(session)
{
    setObjectName("contextMenu");
    setAttribute(Qt::WA_DeleteOnClose);
    // The entries hold ids, which mean nothing in another recording.
    session.onChange(Session::NewRecording, this, [this] { close(); });
}

void ContextMenu::openAt(QPoint globalPoint)
{
    if (isEmpty())
        deleteLater();
    else
        popup(globalPoint);
}

void ContextMenu::addCopy(const QString& title, const QString& text)
{
    addAction(title, this, [text] { copyToClipboard(text); });
}

QAction* ContextMenu::addWindowCommand(QMenu& menu, const QString& title, const char* command,
                                       const std::function<void()>& prepare)
{
    return menu.addAction(title, &m_session, [&session = m_session, command, prepare] {
        prepare();
        emit session.commandWanted(command);
    });
}

void ContextMenu::addEntriesFor(const Clicked& clicked)
{
    const Recording& recording = m_session.recording();
    EntityId entity = clicked.entity;
    MachineId machine = clicked.machine;
    const qsizetype before = actions().size();
    if (const auto& finding = clicked.finding) {
        addFinding(*finding);
        const EntityInfo* info = recording.findEntity(finding->entity);
        entity = info ? info->id : noEntity;
        machine = recording.findMachine(finding->machine).value_or(-1);
    } else if (clicked.lint) {
        addLintFinding(*clicked.lint);
    } else if (const auto& event = clicked.event) {
        addEvent(*event);
        entity = event->entity;
        machine = recording.findMachine(event->id.machine).value_or(-1);
    } else if (clicked.bookmark) {
        addBookmark(*clicked.bookmark);
    } else if (clicked.field && m_session.machine() >= 0) {
        addField({machine >= 0 ? machine : m_session.machine(), entity, *clicked.field});
    }
    if (clicked.tick) {
        addSeparator();
        addTick(*clicked.tick);
    }
    const auto menuFor = [this, before](const QString& title) -> QMenu& {
        return actions().size() == before ? *this : *addMenu(withoutMnemonic(title));
    };
    if (actions().size() > before)
        addSeparator();
    if (recording.entity(entity))
        addEntity(menuFor("Entity " + qs(recording.entityName(entity))), entity);
    if (machine >= 0)
        addMachine(menuFor("Machine " + m_session.nameOf(machine)), machine);
}

void ContextMenu::addFinding(const analysis::Finding& finding)
{
    const auto focus = [&session = m_session, finding] { session.focusOn(finding); };
    addWindowCommand(*this, "Replay", "replay", focus);
    addWindowCommand(*this, "Show why", "showWhy", focus);
    if (finding.severity != analysis::Severity::Note) {
        addWindowCommand(*this, "Verify", "verify", focus);
        addWindowCommand(*this, "Try a fix…", "tryFix", focus);
    }
    addWindowCommand(*this, "Export bug report…", "bundle", focus);
    addAction(isKnown(m_session, finding) ? "Mark as new" : "Mark as known", this,
              [this, finding] { toggleKnown(m_session, finding); });
    addCopy("Copy",
            qformat("{} at {}: {}", finding.check, m_session.timeOf(finding.tick).toStdString(), finding.message));
}

void ContextMenu::addLintFinding(const LintFinding& finding)
{
    addAction("Go to the line", this, [this, finding] { emit m_session.sourceWanted(finding.file, finding.line); });
    addCopy("Copy", qformat("{}:{}: {}: {}", finding.file, finding.line, finding.rule, finding.message));
}

void ContextMenu::addEvent(const Event& event)
{
    addWindowCommand(*this, "Show why", "showWhy", [&session = m_session, event] { session.focusOn(event); });
    addAction("Go to its tick", this, [this, tick = event.tick] { m_session.seek(tick); });
    addWindowCommand(*this, "Bookmark it…", "bookmark",
                     [&session = m_session, tick = event.tick] { session.seek(tick); });
    addCopy("Copy", rowOf(m_session, event).text());
    if (event.id)
        addCopy("Copy its id", qs(event.id.text()));
}

void ContextMenu::addBookmark(Tick tick)
{
    const Bookmark* bookmark = bookmarkAt(m_session, tick);
    if (!bookmark)
        return;
    addAction("Go to the bookmark", this, [this, tick] { m_session.seek(tick); });
    addAction("Edit the note…", this, [this, tick] { askForNote(m_session, tick, parentWidget()); });
    addAction("Delete the bookmark", this, [this, tick] { removeBookmark(m_session, tick); });
    addCopy("Copy", (m_session.timeOf(tick) + ' ' + qs(bookmark->note)).trimmed());
}

void ContextMenu::addField(const Series& series)
{
    const FieldInfo& field = m_session.recording().fields()[series.field];
    const std::string name = field.name;
    if (traitsOf(m_session.header()).hasSource && series.entity != noEntity) {
        addWindowCommand(*this, "Go to the line that wrote it", "showSource", [&session = m_session, series, name] {
            session.select(series.entity);
            emit session.valuePicked(series.machine, name);
        });
    }
    addAction("Plot", this,
              [this, series, name] { m_session.addPlot({m_session.recording().entityName(series.entity), name}); });
    addAction(m_session.view().pinnedFields.contains(name) ? "Unpin" : "Pin", this,
              [this, name] { togglePinnedField(m_session, name); });
    for (const auto& [title, direction] :
         {std::pair("Go to its previous change", Direction::Backward), {"Go to its next change", Direction::Forward}}) {
        const auto go = [this, series, name, direction = direction] {
            if (const auto tick = nearestChange(m_session.recording(), series, m_session.playhead(), direction))
                m_session.seek(*tick);
            else
                m_session.notices().inform(
                    qformat("{} has no {} change on ", name, direction == Direction::Forward ? "later" : "earlier") +
                    m_session.nameOf(series.machine) + '.');
        };
        // The store keeps a text as a number in its chunk, so texts cannot be compared by their bits.
        addAction(title, this, go)->setEnabled(field.type != FieldType::Text);
    }
    addCopy("Copy the name and values", nameWithValues(m_session, series.entity, field));
    addCopy("Copy the name", qs(name));
}

void ContextMenu::addTick(Tick tick)
{
    const auto seek = [&session = m_session, tick] { session.seek(tick); };
    addAction("Move the playhead here", this, seek);
    addWindowCommand(*this, "Bookmark here…", "bookmark", seek);
    addWindowCommand(*this, "Begin the range here", "rangeIn", seek);
    addWindowCommand(*this, "End the range here", "rangeOut", seek);
    addCopy("Copy the time", m_session.timeOf(tick, 3) + qformat(" (tick {})", tick));
}

void ContextMenu::addEntity(QMenu& menu, EntityId entity)
{
    const EntityInfo& info = *m_session.recording().entity(entity);
    const auto select = [&session = m_session, entity] { session.select(entity); };
    menu.addAction("Select", this, select)->setEnabled(entity != m_session.entity());
    addWindowCommand(menu, "Frame in the viewport", "frameSelection", select);
    addWindowCommand(menu, "Show in the second State", "secondState", [&session = m_session, name = info.name] {
        session.edit(Session::Picture, [&name](ViewState& view) { view.pinned[std::string(secondStatePin)] = name; });
    });
    menu.addAction("Go to its first tick", this, [this, select, tick = info.ticks.first] {
        select();
        m_session.seek(tick);
    });
    menu.addAction("Copy the name", this, [name = qs(info.name)] { copyToClipboard(name); });
}

void ContextMenu::addMachine(QMenu& menu, MachineId machine)
{
    menu.addAction("Select", this, [this, machine] { m_session.selectMachine(machine); })
        ->setEnabled(machine != m_session.machine());
    const bool isShown = std::ranges::count(m_session.shownMachines(), machine) > 0;
    const bool isAlone = isShown && m_session.shownMachines().size() == 1;
    menu.addAction(isShown && !isAlone ? "Hide from the viewport" : "Show side by side", this,
                   [this, machine, isAlone] {
                       if (isAlone)
                           m_session.setMode(ViewMode::Split);
                       else
                           m_session.showOrHideBeside(machine);
                   });
    menu.addAction("Show only this machine", this,
                   [this, machine] {
                       m_session.selectMachine(machine);
                       m_session.setMode(ViewMode::Single);
                   })
        ->setEnabled(!isAlone);
    menu.addAction("Go to its first tick", this, [this, machine] {
        m_session.selectMachine(machine);
        m_session.seek(m_session.recording().machines()[machine].ticks().first);
    });
    menu.addAction("Copy the name", this, [name = m_session.nameOf(machine)] { copyToClipboard(name); });
}

void openContextMenu(Session& session, QWidget* view, const Clicked& clicked, QPoint globalPoint)
{
    auto* menu = new ContextMenu(session, view);
    menu->addEntriesFor(clicked);
    menu->openAt(globalPoint);
}

void askForNote(Session& session, Tick tick, QWidget* parent)
{
    const Bookmark* old = bookmarkAt(session, tick);
    ask({"Bookmark", qformat("An optional note for tick {}.", tick), old ? qs(old->note) : QString(), "Keep",
         [&session, tick](const QString& note) { setBookmark(session, {tick, note.toStdString()}); }},
        parent);
}

void togglePinnedField(Session& session, const std::string& field)
{
    session.edit(Session::Marks, [&field](ViewState& view) {
        if (view.pinnedFields.erase(field) == 0)
            view.pinnedFields.insert(field);
    });
}

void toggleRulerTicks(Session& session)
{
    session.edit(Session::Marks, [](ViewState& view) { view.showsTicks = !view.showsTicks; });
}

} // namespace walkerscope::ui
