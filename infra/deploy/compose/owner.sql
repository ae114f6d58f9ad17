-- All that needs the server's administrator. The owner is no superuser.
\getenv password OWNER_PASSWORD
CREATE ROLE dealwright LOGIN CREATEROLE PASSWORD :'password';
CREATE DATABASE dealwright OWNER dealwright;
\connect dealwright
CREATE EXTENSION vector;
