#include "inspector/views/panels/LivePanel.h"

#include "inspector/views/KindViews.h"
#include "inspector/views/controls/ExpressionEdit.h"
#include "inspector/views/controls/Style.h"

#include <QAction>
#include <QCheckBox>

namespace walkerscope::ui {
namespace {

/// The index of "1×" in the list of speeds, in which each entry doubles the previous one.
constexpr int normalSpeedIndex = 4;

const KindControls& liveControls()
{
    return KindViewTable::ofDefaultKind().controls;
}

void addRow(QVBoxLayout& layout, std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets)
        row->addWidget(widget, 1);
    layout.addLayout(row);
}

QSpinBox* spinBox(const char* name, int least, int most, const char* suffix)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setSuffix(suffix);
    box->setKeyboardTracking(false);
    box->setFocusPolicy(Qt::StrongFocus);
    QObject::connect(box, &QSpinBox::editingFinished, box, &QWidget::clearFocus);
    return box;
}

QVBoxLayout* columnIn(QWidget* widget)
{
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(5);
    return layout;
}

} // namespace

LivePanel::LivePanel(Session& session, Playback& playback, std::vector<ActionInfo> actions,
                     const QList<QAction*>& extras)
    : m_session(session), m_playback(playback), m_pauses(session, playback, Breakpoint::Action::Pause),
      m_bookmarks(session, playback, Breakpoint::Action::Bookmark), m_whenLive(new QWidget), m_anyAction(new QWidget),
      m_controls(new QWidget), m_whileRunning(new QWidget),
      m_readOnlyNote(wrappedLabel("Read-only source. Open a scenario, or attach to "
                                  "\"walkerscope serve\", to pause, step and drive a simulation."))
{
    QVBoxLayout* running = columnIn(m_whileRunning);
    addNetwork(*running);
    addAiming(*running);
    QVBoxLayout* anyAction = columnIn(m_anyAction);
    anyAction->addWidget(plainLabel("Any action", "heading"));
    anyAction->addWidget(new ActionForm(session, std::move(actions)));
    QVBoxLayout* controls = columnIn(m_controls);
    addTransport(*controls, extras);
    controls->addWidget(m_whileRunning);

    auto* page = new QWidget;
    QVBoxLayout* layout = columnIn(page);
    layout->setContentsMargins(10, 4, 10, 8);
    layout->addWidget(m_readOnlyNote);
    layout->addWidget(m_controls);
    addBreakpoints(*columnIn(m_whenLive));
    layout->addWidget(m_whenLive);
    layout->addWidget(m_anyAction);
    layout->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setFocusPolicy(Qt::ClickFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    session.onChange(Session::Link, this, [this] { refresh(); });
    session.onChange(Session::Selection, this, [this] { refreshClients(); });
    refresh();
}

void LivePanel::act(const char* action, Values keys)
{
    m_session.send({.command = Control::Command::Action, .action = keys.add("action", action)});
}

void LivePanel::togglePause()
{
    m_playback.toEnd();
    m_session.send({m_session.source().link == LinkState::Paused ? Control::Command::Resume : Control::Command::Pause});
}

void LivePanel::addTransport(QVBoxLayout& layout, const QList<QAction*>& extras)
{
    m_pause = button("Pause", "livePause", [this] { togglePause(); });
    QPushButton* step = button("Step", "liveStep", [this] {
        m_playback.toEnd();
        m_session.send({Control::Command::Step, 1});
    });
    step->setToolTip("Simulate one tick. While paused, → does the same, and Shift+→ simulates one second.");
    m_speed = comboBox("liveSpeed", {"1/16×", "1/8×", "1/4×", "1/2×", "1×", "2×", "4×", "8×", "16×"});
    m_speed->setToolTip("Speed of the simulation");
    connect(m_speed, &QComboBox::activated, this,
            [this](int index) { m_session.send({Control::Command::Speed, std::exp2(index - normalSpeedIndex)}); });
    addRow(layout, {m_pause, step, m_speed});
    auto* row = new QHBoxLayout;
    for (QAction* action : extras)
        row->addWidget(
            button(action->iconText(), qPrintable(action->objectName() + "Button"), [action] { action->trigger(); }));
    layout.addLayout(row);
}

void LivePanel::addNetwork(QVBoxLayout& layout)
{
    m_client = comboBox("liveClient");
    m_latency = spinBox("liveLatency", 0, 5000, " ms");
    m_latency->setSingleStep(20);
    m_latency->setToolTip("One-way latency");
    m_loss = spinBox("liveLoss", 0, 90, " % loss");
    m_loss->setSingleStep(5);
    connect(m_client, &QComboBox::activated, this, &LivePanel::showLink);
    const auto change = [this](const char* key, Value value) {
        Values keys = Values().add(key, std::move(value));
        if (m_client->currentIndex() > 0)
            keys.add("client", m_client->currentText().toStdString());
        act("link", keys);
    };
    connect(m_latency, &QSpinBox::valueChanged, this,
            [change](int milliseconds) { change("latency_ms", std::int64_t{milliseconds}); });
    connect(m_loss, &QSpinBox::valueChanged, this, [change](int percent) { change("loss", percent / 100.0); });
    layout.addWidget(plainLabel("Network", "heading"));
    addRow(layout, {m_client, m_latency, m_loss});
    layout.addWidget(button("Add a late joiner", "liveJoin", [this] {
        int number = 1;
        while (m_session.recording().findMachine(fmt::format("c{}", number)))
            ++number;
        Values keys = Values().add("latency_ms", m_latency->value()).add("loss", m_loss->value() / 100.0);
        act("join", keys.add("client", fmt::format("c{}", number)));
    }));
}

void LivePanel::addAiming(QVBoxLayout& layout)
{
    m_tool = comboBox("liveTool", {"A click selects"});
    for (const ClickTool& tool : liveControls().tools)
        m_tool->addItem(tool.title);
    connect(m_tool, &QComboBox::currentIndexChanged, this, [this](int tool) { emit aimingChanged(tool > 0); });
    layout.addWidget(plainLabel("Manual control", "heading"));
    layout.addWidget(wrappedLabel(liveControls().hint));
    layout.addWidget(m_tool);
}

void LivePanel::aimAt(Vec3 from, Vec3 point, EntityId entity)
{
    if (m_tool->currentIndex() < 1)
        return;
    m_playback.toEnd();
    const ClickTool& tool = liveControls().tools[m_tool->currentIndex() - 1];
    m_session.send({.command = Control::Command::Action,
                    .action = tool.action(from, point, m_session.recording().entityName(entity))});
}

void LivePanel::addBreakpoints(QVBoxLayout& layout)
{
    const auto add = [&](Breakpoint& breakpoint, const char* heading, const char* name, const char* confirmation) {
        auto* condition = new ExpressionEdit(m_session, name);
        QLabel* outcome = wrappedLabel({});
        outcome->hide();
        connect(condition, &QLineEdit::editingFinished, this, [&breakpoint, condition, outcome, confirmation] {
            if (!condition->isModified())
                return;
            condition->setModified(false);
            outcome->setVisible(!condition->text().trimmed().isEmpty());
            try {
                breakpoint.setCondition(condition->text().trimmed().isEmpty() ? "" : condition->text().toStdString());
                outcome->setText(confirmation);
                condition->clearFocus();
            } catch (const analysis::ExpressionError& error) {
                outcome->setText(qs(error.what()));
                condition->pointAt(error);
            }
        });
        layout.addWidget(plainLabel(heading, "heading"));
        layout.addWidget(condition);
        layout.addWidget(outcome);
    };
    add(m_pauses, "Pause when", "pauseCondition", "Pauses when this becomes true.");
    auto* findings = new QCheckBox("A finding appears");
    findings->setObjectName("pauseOnFinding");
    findings->setFocusPolicy(Qt::TabFocus);
    connect(findings, &QCheckBox::toggled, &m_pauses, &Breakpoint::setPausesOnFindings);
    layout.addWidget(findings);
    add(m_bookmarks, "Bookmark when", "bookmarkCondition", "Adds a bookmark each time this becomes true.");
}

void LivePanel::refresh()
{
    const bool running = m_session.takesControl() && m_session.isGrowing();
    m_anyAction->setVisible(m_session.takesControl());
    m_readOnlyNote->setVisible(!m_session.takesControl());
    m_controls->setVisible(m_session.takesControl());
    m_whenLive->setVisible(m_session.source().link.has_value());
    for (QWidget* widget : std::initializer_list<QWidget*>{m_whileRunning, m_anyAction, m_pause, m_speed,
                                                           findChild<QWidget*>("liveStep")})
        widget->setEnabled(running);
    if (!running)
        m_tool->setCurrentIndex(0);
    m_pause->setText(m_session.source().link == LinkState::Paused ? "Resume" : "Pause");
    m_speed->setCurrentIndex(
        m_session.source().speed > 0
            ? static_cast<int>(std::clamp(std::round(std::log2(m_session.source().speed)) + normalSpeedIndex, 0.0, 8.0))
            : normalSpeedIndex);
}

void LivePanel::refreshClients()
{
    QStringList names{"All clients"};
    for (const MachineId id : m_session.recording().machineOrder()) {
        const MachineInfo& machine = m_session.recording().machines()[id];
        if (machine.role == Role::Client)
            names.append(qs(machine.name));
    }
    const QString chosen = m_client->currentText();
    m_client->clear();
    m_client->addItems(names);
    m_client->setCurrentIndex(std::max<int>(0, names.indexOf(chosen)));
    showLink();
}

void LivePanel::showLink()
{
    const Recording& recording = m_session.recording();
    const auto client = recording.findMachine(m_client->itemText(std::max(1, m_client->currentIndex())).toStdString());
    const auto frame = client ? recording.frameAt(*client, recording.ticks().last) : std::nullopt;
    if (!frame)
        return;
    const QSignalBlocker quietLatency(m_latency);
    const QSignalBlocker quietLoss(m_loss);
    m_latency->setValue(qRound(frame->state.orZero(fields::link::latency)));
    m_loss->setValue(qRound(100 * frame->state.orZero(fields::link::loss)));
}

} // namespace walkerscope::ui
