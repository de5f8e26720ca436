#pragma once

#include <QImage>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace walkerscope::test {

/// Headless Chromium with one tab, and a reader's hands and eyes. It is driven through a pipe, and can resolve no host.
/// What cannot be done throws Error.
class Browser {
public:
    /// `flags` are added to Chromium's command line.
    explicit Browser(const QStringList& flags = {});
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    /// Loads a file anew, and waits until it has loaded. `fragment` is like "#tick=5".
    void load(const QString& file, const QString& fragment = {});
    /// Calls load(), and waits for the player's first picture. Returns the milliseconds from the page's start to that.
    double open(const QString& file, const QString& fragment = {});
    /// Sets the size of the screen. A narrow one is a phone's.
    void resize(QSize size);
    void preferTheme(const QString& name);
    /// Sends a command of the DevTools protocol to the tab, and returns its result.
    QJsonObject call(const QString& method, const QJsonObject& parameters = {});

    /// Returns the value of a JavaScript expression, or of the promise that it gives.
    QJsonValue evaluate(const QString& expression);
    void waitUntil(const QString& condition);
    /// Returns the text of the first element that matches.
    QString text(const QString& selector);
    /// Scrolls the element into view, and returns the point at those shares of its width and height.
    QPointF pointIn(const QString& selector, QPointF share = {0.5, 0.5});
    QImage picture(const QString& selector);

    // These wait until the page has drawn what follows from them.
    void click(const QString& selector) { drag(pointIn(selector), {}); }
    /// Drags with the mouse; with no `by`, it clicks.
    void drag(QPointF from, QPointF by);
    /// Moves a finger from each of the first points to each of the second.
    void touch(const QList<QPointF>& from, const QList<QPointF>& to);
    /// `key` is a name from KeyboardEvent.key.
    void press(const QString& key, Qt::KeyboardModifiers modifiers = {});

    /// Returns the errors and warnings of the console, and every request but those for a loaded file and its own data.
    const QStringList& complaints() const { return m_complaints; }

private:
    QJsonObject nextMessage();
    void noteEvent(const QString& method, const QJsonObject& parameters);
    void awaitFrames();

    QTemporaryDir m_profile;
    QProcess m_process;
    QByteArray m_received;
    int m_lastId = 0;
    QString m_session;
    QString m_url;
    bool m_hasLoaded = false;
    QStringList m_complaints;
};

} // namespace walkerscope::test
