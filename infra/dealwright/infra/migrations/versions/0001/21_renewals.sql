-- All that research learns across tenants: which there are, and when their settings change.
CREATE FUNCTION settings_versions() RETURNS TABLE (tenant text, version integer)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp
AS 'SELECT tenant, settings FROM heads';
REVOKE ALL ON FUNCTION settings_versions FROM PUBLIC;
GRANT EXECUTE ON FUNCTION settings_versions TO dealwright_research;
