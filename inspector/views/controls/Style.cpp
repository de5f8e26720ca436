#include "inspector/views/controls/Style.h"

#include <QApplication>
#include <QMenu>
#include <QPainter>
#include <QProxyStyle>
#include <QStyle>

#include <optional>

namespace walkerscope::ui {
namespace {

constexpr const char* sheet = R"(
QMainWindow::separator { background: @line; width: 1px; height: 1px; }
QMainWindow::separator:hover { background: @accent; }
QMenuBar { background: @window; padding: 2px 4px 0 4px; }
QMenuBar::item { padding: 4px 10px; border-radius: 4px; background: transparent; }
QMenuBar::item:selected { background: @raised; }
QMenu, QListView#completions { background: @sunken; border: 1px solid @line; padding: 4px; }
QMenu::item { padding: 5px 22px 5px 10px; border-radius: 4px; }
QMenu::item:selected { background: @selection; color: @text; }
QMenu::item:disabled { color: @faint; }
QMenu::separator { height: 1px; background: @line; margin: 4px 6px; }
QToolTip { background: @sunken; color: @text; border: 1px solid @line; padding: 4px; }
QToolBar { border: none; border-bottom: 1px solid @line; background: @window; padding: 0; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { background: transparent; color: @muted; padding: 8px 4px 5px 4px; margin-left: 8px; font-weight: 600;
               border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QListView, QTableView, QScrollArea { background: @window; border: none; outline: none; }
QDialog QListView { background: @sunken; border: 1px solid @line; border-radius: 5px; }
QLineEdit, QPlainTextEdit { background: @sunken; border: 1px solid @line; border-radius: 5px; padding: 3px 6px; }
QLineEdit:focus, QPlainTextEdit:focus { border-color: @accent; }
QPushButton, QToolButton { background: @sunken; border: 1px solid @line; border-radius: 5px; padding: 4px 10px; }
QToolButton { padding: 3px 6px; }
QComboBox { background: @sunken; }
QPushButton:hover, QToolButton:hover { border-color: @faint; }
QPushButton:checked, QToolButton:checked { border-color: @accent; background: @selection; }
QPushButton:disabled, QToolButton:disabled { color: @faint; }
QPushButton[role="primary"], QToolButton[role="primary"], QPushButton:default {
    background: @accent; color: @onAccent; border-color: @accent; font-weight: 600; }
QPushButton[role="primary"]:disabled, QPushButton:default:disabled { background: @raised; color: @faint; border-color: @line; }
QToolButton[role="chip"] { border-radius: 11px; padding: 2px 6px; min-height: 17px; }
QToolButton[role="chip"][away="true"] { color: @faint; }
QToolButton[role="flat"] { background: transparent; border-color: transparent; color: @muted; }
QToolButton[role="flat"]:hover { color: @text; }
QToolButton[role="flat"]:checked { color: @text; background: @selection; }
QToolButton::menu-indicator { image: none; }
QFrame[role="card"] { background: @sunken; border: 1px solid @line; border-radius: 6px; }
QFrame[role="card"][trouble="true"] { border-color: @warning; }
QLabel[role="muted"] { color: @muted; }
QLabel[role="heading"] { color: @muted; font-weight: 600; padding-top: 6px; }
QLabel[role="trouble"] { color: @warning; }
QLabel[role="title"] { font-weight: 600; }
QLabel[mistake="true"] { color: @error; }
QLineEdit[mistake="true"] { border-color: @error; }
QPushButton[role="compact"] { padding: 3px 5px; }
QPushButton[role="choice"] { padding: 3px 6px; }
QPushButton[role="choice"]:checked { color: @accent; border-color: @selection; }
QPushButton[role="simulation"] { color: @success; border-color: @success; font-weight: 600; }
QPushButton[role="simulation"]:disabled { color: @faint; border-color: @line; }
QPushButton[role="simulation"]:focus, QPushButton[role="choice"]:checked:focus { border-color: @text; }
QTableView[role="columns"] { padding-left: 7px; selection-background-color: @selection; selection-color: @text; }
QTableView[role="columns"] QHeaderView { background: @window; }
QTableView[role="columns"] QHeaderView::section { background: @window; color: @muted; border: none; font-size: 11px;
    border-bottom: 1px solid @line; padding: 3px 0 3px 3px; }
QProgressBar { background: @raised; border: none; border-radius: 2px; max-height: 5px; }
QProgressBar::chunk { background: @accent; border-radius: 2px; }
QCheckBox::indicator:unchecked { width: 12px; height: 12px; border: 1px solid @faint; background: @sunken; }
QScrollBar { background: @window; }
QAbstractScrollArea::corner { background: @window; border: none; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @raised; border-radius: 3px; margin: 2px; min-width: 6px; min-height: 6px; }
QScrollBar::handle:vertical { min-height: 24px; }
QScrollBar::handle:horizontal { min-width: 24px; }
QScrollBar::handle:hover { background: @faint; }
QScrollBar::handle:disabled { background: @window; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QPushButton:focus, QToolButton:focus { border-color: @text; }
QTabBar::tab:selected:focus { background: @selection; }
QTabBar QToolButton { padding: 0; border: none; border-radius: 0; background: @window; }
QTabWidget::pane { border: none; }
QLabel[role="error"] { color: @error; }
QLabel[role="passed"] { color: @success; font-weight: 600; font-size: 14px; }
QLabel[role="confirmed"] { color: @warning; font-weight: 600; font-size: 14px; }
QLabel[role="failed"] { color: @error; font-weight: 600; font-size: 14px; }
QRadioButton::indicator { width: 11px; height: 11px; border: 1px solid @faint; border-radius: 6px; }
QRadioButton::indicator:checked { background: @accent; border-color: @accent; }
#topBar { border-bottom: 1px solid @line; }
#topBar QToolButton[role="primary"]:disabled { background: @raised; color: @faint; border-color: @line; }
#comparisonBar { background: @selection; border-bottom: 1px solid @line; }
#pageTabs::tab { font-weight: 400; margin: 0; padding: 6px 8px 6px 12px; border: none; border-right: 1px solid @line; }
#pageTabs::tab:selected { background: @raised; }
#pageTabs QToolButton { background: transparent; }
#guide { border: 2px solid @accent; }
#guideRing { background: @accent; }
#dropHint { border: 3px dashed @accent; border-radius: 8px; color: @text; font-size: 20px; background: @veil; }
QTextBrowser { background: @window; border: none; }
QPushButton[role="tile"] { border-radius: 8px; padding: 0; }
QPushButton[role="line"] { background: transparent; border: none; border-top: 1px solid @line; border-radius: 0; padding: 0; }
QPushButton[role="line"]:hover, QPushButton[role="line"]:focus { background: @selection; }
QPushButton[role="tile"]:hover, QPushButton[role="tile"]:focus { border-color: @accent; }
)";

/// Fusion, which otherwise searches the icon themes on disk for each field with a button that clears it.
class QuickFusion : public QProxyStyle {
public:
    QuickFusion() : QProxyStyle("Fusion") {}

    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override
    {
        if (icon != SP_LineEditClearButton)
            return QProxyStyle::standardIcon(icon, option, widget);
        if (!m_clearIcon)
            m_clearIcon = QProxyStyle::standardIcon(icon, option, widget);
        return *m_clearIcon;
    }

private:
    mutable std::optional<QIcon> m_clearIcon;
};

} // namespace

void applyStyle(const Theme& theme)
{
    QPalette palette(theme.raised, theme.window);
    for (const auto& [role, colour] : {std::pair(QPalette::Base, theme.sunken),
                                       {QPalette::AlternateBase, theme.window},
                                       {QPalette::Text, theme.text},
                                       {QPalette::WindowText, theme.text},
                                       {QPalette::ButtonText, theme.text},
                                       {QPalette::PlaceholderText, theme.faint},
                                       {QPalette::Highlight, theme.accent},
                                       {QPalette::HighlightedText, theme.onAccent},
                                       {QPalette::Link, theme.accent}})
        palette.setColor(role, colour);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, theme.faint);

    QString text = sheet;
    for (const auto& [token, colour] : {std::pair("@window", theme.window),
                                        {"@sunken", theme.sunken},
                                        {"@raised", theme.raised},
                                        {"@line", theme.line},
                                        {"@text", theme.text},
                                        {"@muted", theme.muted},
                                        {"@faint", theme.faint},
                                        {"@accent", theme.accent},
                                        {"@onAccent", theme.onAccent},
                                        {"@selection", theme.selection},
                                        {"@error", theme.error},
                                        {"@success", theme.machines[1]},
                                        {"@warning", theme.warning}})
        text.replace(token, colour.name());
    text.replace("@veil", withAlpha(theme.window, 0.8F).name(QColor::HexArgb));
    if (qApp->styleSheet() == text)
        return;
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle(new QuickFusion);
    QApplication::setPalette(palette);
    qApp->setStyleSheet(text);
    // Set the font last, because the first style sheet restores the system fonts for menus and tool tips.
    QApplication::setFont(Theme::font(Theme::Font::Body));
}

QIcon iconOf(Glyph glyph, const QColor& colour)
{
    QPixmap pixmap(48, 48);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.translate(24, 24);
    painter.scale(glyph == Glyph::Start || glyph == Glyph::Back ? -3 : 3, 3);
    const auto arrow = [&](qreal left) {
        painter.drawPolygon(QPolygonF({{left, -5.5}, {left + 8.5, 0}, {left, 5.5}}));
    };
    const auto bar = [&](qreal left, qreal width) { painter.drawRect(QRectF(left, -5.5, width, 11)); };
    switch (glyph) {
    case Glyph::Start:
    case Glyph::End:
        arrow(-5);
        bar(4, 2);
        break;
    case Glyph::Back:
    case Glyph::Forward:
        bar(-6, 2);
        arrow(-2);
        break;
    case Glyph::Play: arrow(-3.5); break;
    case Glyph::Pause:
        bar(-4, 3);
        bar(1, 3);
        break;
    case Glyph::Dot: painter.drawEllipse(QPointF(), 5, 5); break;
    }
    painter.end();
    return pixmap;
}

QLabel* plainLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QLabel* wrappedLabel(const QString& text, const char* role)
{
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    return label;
}

QToolButton* toolButton(const QString& text, const char* role)
{
    auto* made = new QToolButton;
    made->setText(text);
    made->setProperty("role", role);
    made->setFocusPolicy(Qt::TabFocus);
    return made;
}

QToolButton* commandButton(QAction* action, const QString& text, const char* role)
{
    QToolButton* made = toolButton(text, role);
    made->setObjectName(action->objectName() + "Button");
    made->setAccessibleName(action->iconText());
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    made->setToolTip(keys.isEmpty() ? action->iconText() : action->iconText() + " (" + keys + ')');
    made->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, made, &QWidget::setEnabled);
    QObject::connect(made, &QToolButton::clicked, action, &QAction::trigger);
    return made;
}

QToolButton* menuButton(const char* name, const QString& text, QMenu* menu)
{
    QToolButton* made = toolButton(text, "");
    made->setObjectName(name);
    // QToolButton's own pop-up runs an event loop, in which the button's tab could be closed.
    QObject::connect(made, &QToolButton::clicked, menu,
                     [made, menu] { menu->popup(made->mapToGlobal(made->rect().bottomLeft())); });
    return made;
}

void setRole(QWidget& widget, const char* role)
{
    if (widget.property("role").toString() == role)
        return;
    widget.setProperty("role", role);
    widget.style()->polish(&widget);
}

QComboBox* comboBox(const QString& name, const QStringList& items)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->addItems(items);
    return box;
}

QPushButton* button(const QString& text, const char* name, const std::function<void()>& onClick)
{
    auto* made = new QPushButton(text);
    made->setObjectName(name);
    made->setFocusPolicy(Qt::TabFocus);
    made->setAutoDefault(false);
    QObject::connect(made, &QPushButton::clicked, made, onClick);
    return made;
}

} // namespace walkerscope::ui
