"""Migrations, embedded servers, and the wiring of services into a process."""
