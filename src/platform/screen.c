/* Through termios and ANSI sequences. ISO C alone knows no terminal. */
#include "platform/screen.h"

#ifndef NQ_ISO_C

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* The other screen, no cursor, and no wrapping of long lines; and back. */
#define ENTER "\033[?1049h\033[?25l\033[?7l"
#define LEAVE "\033[0m\033[?7h\033[?25h\033[?1049l"

/* How long the rest of an arrow key's sequence may take to arrive. */
enum { SEQUENCE_MILLISECONDS = 50 };

static int keyboard = STDIN_FILENO;
static struct termios before;
static volatile sig_atomic_t suspend_asked, resized;

static void note(int number) {
    if (number == SIGTSTP) suspend_asked = 1;
    resized = 1;
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static bool put(const char *text) { return write(STDOUT_FILENO, text, strlen(text)) >= 0; }

/* Standard input may have been the board's file. */
bool screen_open(void) {
    const char *kind = getenv("TERM");
    if (!isatty(STDOUT_FILENO) || (kind && strcmp(kind, "dumb") == 0)) return false;
    if (!isatty(keyboard)) keyboard = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    return keyboard >= 0 && tcgetattr(keyboard, &before) == 0;
}

void screen_size(uint32_t *columns, uint32_t *rows) {
    struct winsize size;
    bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row;
    *columns = known ? size.ws_col : 80;
    *rows = known ? size.ws_row : 24;
}

/* Ctrl-\ is switched off, as it would leave the terminal as it is. */
void screen_enter(void) {
    struct termios single = before;
    single.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    single.c_cc[VMIN] = 1;
    single.c_cc[VTIME] = 0;
    single.c_cc[VQUIT] = _POSIX_VDISABLE;
    handle(SIGTSTP, note);
    handle(SIGWINCH, note);
    tcsetattr(keyboard, TCSADRAIN, &single);
    put(ENTER);
}

void screen_leave(void) {
    put(LEAVE);
    tcsetattr(keyboard, TCSAFLUSH, &before);
    handle(SIGTSTP, SIG_DFL);
}

static int next_byte(int milliseconds) {
    struct pollfd input = {.fd = keyboard, .events = POLLIN};
    unsigned char byte = 0;
    int ready = poll(&input, 1, milliseconds);
    if (ready <= 0) return ready ? KEY_REDRAW : KEY_NONE;
    return read(keyboard, &byte, 1) == 1 ? byte : KEY_GONE;
}

int screen_key(double seconds) {
    if (suspend_asked) {
        suspend_asked = 0;
        screen_leave();
        (void)raise(SIGTSTP);
        screen_enter();
    }
    if (resized) {
        resized = 0;
        return KEY_REDRAW;
    }
    int key = next_byte(seconds > 0 ? (int)(seconds * 1000) + 1 : 0);
    if (key != '\033') return key;
    key = next_byte(SEQUENCE_MILLISECONDS);
    if (key != '[' && key != 'O') return key;
    do key = next_byte(SEQUENCE_MILLISECONDS);
    while (key >= '0' && key <= ';');
    if (key == 'A' || key == 'D') return KEY_BACK;
    return key == 'B' || key == 'C' ? KEY_FORWARD : KEY_NONE;
}

#else

bool screen_open(void) { return false; }
void screen_size(uint32_t *columns, uint32_t *rows) { *columns = *rows = 0; }
void screen_enter(void) {}
void screen_leave(void) {}
int screen_key(double seconds) { return (void)seconds, KEY_GONE; }

#endif
