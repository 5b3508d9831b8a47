# Baton and its managed browsers behind TLS, on a Linux server. See docs/reference/docker.md.
#
# Both containers use the host's network. Caddy then sees each client's own address, also over IPv6,
# and reaches the relay on loopback, the only peer whose X-Forwarded-For the relay trusts.
name: baton

services:
  baton:
    build: .
    restart: unless-stopped
    network_mode: host
    # The lock in a browser's profile names the host, and Docker's default name can change.
    hostname: baton
    extra_hosts: ["baton:127.0.0.1"]
    env_file:
      - path: .env
        required: false
    environment:
      BATON_PUBLIC_URL: https://${BATON_DOMAIN:?set it to the server's host name, in the file .env}
    volumes:
      - data:/var/lib/baton
    # SQLite and ONNX Runtime unpack their native code here at each start.
    tmpfs: ["/tmp:exec,mode=1777"]
    # A limit, not a reservation. Debian's Chromium uses /tmp instead when less than 3.8 GiB is free.
    shm_size: 5gb
    # Chromium's sandbox creates namespaces and calls chroot. Docker's default seccomp profile allows
    # that only if the container lists these two capabilities. No process gets them, because the
    # user is not root and cannot gain privileges. Keep the four settings together.
    user: "10001:10001"
    security_opt: ["no-new-privileges:true"]
    cap_drop: [ALL]
    cap_add: [SYS_ADMIN, SYS_CHROOT]
    # Calls and webhooks get 5 s each, and the browsers about 8 s to save their cookies.
    stop_grace_period: 30s
    logging:
      driver: local

  caddy:
    image: caddy:2.11
    restart: unless-stopped
    network_mode: host
    environment:
      BATON_DOMAIN: ${BATON_DOMAIN:-}
      BATON_PORT: ${BATON_PORT:-7331}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    read_only: true
    security_opt: ["no-new-privileges:true"]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    logging:
      driver: local

volumes:
  data:
  certificates:
