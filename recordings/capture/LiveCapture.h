#pragma once

#include "recordings/capture/Capture.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace walkerscope {

/// A Capture on a thread of its own, so that a busy window never holds up the recording.
class LiveCapture {
public:
    struct News {
        Path path;                  ///< Of the present recording; empty until a header has come.
        std::optional<Index> index; ///< If it has grown.
        LinkState state = LinkState::Connecting;
        double speed = 1;
        std::vector<std::string> silent; ///< The origins that are not heard while another is.
        std::vector<std::string> notices;
        std::string failure; ///< A failed write, which has ended the capture.
    };

    /// `onNews` is called on the capture's thread when there is some, and not again until takeNews().
    LiveCapture(std::unique_ptr<Feed> feed, Capture::Namer namer, std::function<void()> onNews);
    /// Finishes the recording.
    ~LiveCapture();

    News takeNews();
    void send(Control control);

private:
    void run();
    void sendControls();
    void report(bool grown);

    Capture m_capture;
    std::function<void()> m_onNews;
    std::mutex m_mutex; ///< Guards the next three.
    News m_news;
    bool m_newsWaiting = false;
    std::vector<Control> m_controls;
    std::atomic<bool> m_stopping = false;
    std::thread m_thread;
};

} // namespace walkerscope
