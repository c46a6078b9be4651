# The workbook's packages, for macOS and Windows. The workbook itself stays in your own folder, which
# is mounted at /workbook. docs/setup.md has the commands.
FROM --platform=linux/amd64 debian:13-slim

COPY environment.yml /tmp/workbook/
COPY common/toolchain /tmp/workbook/common/toolchain
RUN sh /tmp/workbook/common/toolchain/setup/set-up --packages \
 && sh /tmp/workbook/common/toolchain/setup/for-instructors python classroom sandbox \
 && apt-get install --yes --no-install-recommends ca-certificates git sudo \
 && rm -rf /tmp/workbook /var/lib/apt/lists/*

# sudo lets set-up install what a newer workbook needs. A mounted folder may seem to be root's.
RUN useradd --create-home --shell /bin/bash learner \
 && echo 'learner ALL=(root) NOPASSWD: ALL' >/etc/sudoers.d/learner \
 && git config --system safe.directory /workbook
USER learner
WORKDIR /workbook
ENTRYPOINT ["sh", "workbook"]
