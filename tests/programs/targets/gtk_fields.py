"""The same in GTK 4, through its C library, as that needs no bindings."""

import ctypes

gtk = ctypes.CDLL("libgtk-4.so.1")
WRAP_AT_WORDS, VERTICAL = 2, 1


def call(name, *arguments):
    function = getattr(gtk, f"gtk_{name}")
    function.restype = ctypes.c_void_p
    return ctypes.c_void_p(function(*arguments))


gtk.g_set_prgname(b"gtk-fields")
call("init")
text, hidden = call("text_view_new"), call("entry_new")
call("text_view_set_accepts_tab", text, False)
call("text_view_set_wrap_mode", text, WRAP_AT_WORDS)
call("widget_set_vexpand", text, True)
call("entry_set_visibility", hidden, False)
column = call("box_new", VERTICAL, 4)
for field in text, call("password_entry_new"), hidden, call("entry_new"):
    call("box_append", column, field)
window = call("window_new")
call("window_set_title", window, b"Fields")
call("window_set_default_size", window, 800, 500)
call("window_set_child", window, column)
call("window_present", window)
while True:
    gtk.g_main_context_iteration(None, True)
