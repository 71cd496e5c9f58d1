filegroup(
    name = "docs",
    srcs = glob(["**/*.md"]),
    visibility = ["//:clients_and_above"],
)

# What other tests need of the manual. They run again only when their part changes.
[genrule(
    name = name,
    srcs = [page],
    outs = [out],
    cmd = "sed -n '/^```%s$$/,/^```$$/{/^```/!p}' $< > $@" % language,
    visibility = ["//tests:__subpackages__"],
) for name, page, language, out in [
    ("nginx_example", "operating.md", "nginx", "nginx.conf"),
    ("python_example", "ci.md", "python", "example.py"),
]]

genrule(
    name = "links_out",
    srcs = glob(["*.md"]),
    outs = ["links_out.md"],
    cmd = "grep -oh '](\\.\\./[^)]*)' $(SRCS) | sort -u > $@",
    visibility = ["//packaging:__pkg__"],
)
